#pragma once

#include <QList>
#include <QString>

// A model cites evidence in square brackets: "[E1]", "[E1, E3]", "[see E2]".
namespace sandscope {

struct Citation
{
    QString id;
    qsizetype position = 0; ///< Of the id in the text.
    qsizetype index = -1;   ///< Into the evidence, or -1 when there is no such line.

    bool isKnown() const { return index >= 0; }
};

/// Every citation in `text`, in order, for a model that was given so many lines of evidence.
QList<Citation> citationsIn(const QString &text, qsizetype evidenceCount);

/// The same with each id once.
QList<Citation> distinctCitations(const QString &text, qsizetype evidenceCount);

/// `text` with a remark after each citation of a line that does not exist.
QString withUnknownCitationsMarked(const QString &text, qsizetype evidenceCount);

} // namespace sandscope
