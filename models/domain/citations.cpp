#include "models/domain/citations.h"

#include "models/core/tr.h"

#include <QRegularExpression>
#include <QSet>

namespace sandscope {

QList<Citation> citationsIn(const QString &text, qsizetype evidenceCount)
{
    static const QRegularExpression brackets(R"(\[[^\[\]\n]{2,200}+\])");
    static const QRegularExpression id(R"(\bE(\d+)\b)");
    QList<Citation> citations;
    for (const QRegularExpressionMatch &group : brackets.globalMatch(text)) {
        for (const QRegularExpressionMatch &match : id.globalMatch(group.captured())) {
            const qsizetype index = match.captured(1).toInt() - 1;
            citations.append({match.captured(), group.capturedStart() + match.capturedStart(),
                              index < evidenceCount ? index : -1});
        }
    }
    return citations;
}

QList<Citation> distinctCitations(const QString &text, qsizetype evidenceCount)
{
    QList<Citation> distinct;
    QSet<QString> seen;
    for (const Citation &citation : citationsIn(text, evidenceCount)) {
        if (!seen.contains(citation.id))
            distinct.append(citation);
        seen.insert(citation.id);
    }
    return distinct;
}

QString withUnknownCitationsMarked(const QString &text, qsizetype evidenceCount)
{
    QString marked;
    qsizetype done = 0;
    for (const Citation &citation : citationsIn(text, evidenceCount)) {
        if (citation.isKnown())
            continue;
        marked += text.sliced(done, citation.position - done)
                  + Tr::tr("%1: no such evidence").arg(citation.id);
        done = citation.position + citation.id.size();
    }
    return marked + text.sliced(done);
}

} // namespace sandscope
