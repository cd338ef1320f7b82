#pragma once

#include "models/domain/explanation.h"
#include "models/report/describe.h"

namespace sandscope {

struct Incidents;

/// Text for a terminal. Whatever a server sent loses its escape sequences first.
class PlainText
{
public:
    PlainText(bool colour, bool revealSecrets);

    QString list(const QList<Subject> &subjects, const QDateTime &now) const;
    QString sandbox(const Subject &subject, const DescribeOptions &options) const;
    /// The name, the health and the findings.
    QString findings(const Entry &entry) const;
    /// The name, the health, the cause with its evidence, and what to do.
    QString diagnosis(const Entry &entry) const;
    QString incidents(const Incidents &incidents) const;
    QString explanation(const Explanation &explanation) const;
    QString probe(const Probe &probe) const;

private:
    QString heading(const Entry &entry) const;
    QString sheet(const Sheet &sheet) const;
    QString bold(const QString &text) const;
    QString coloured(const QString &text, Health health) const;

    bool m_colour;
    bool m_revealSecrets;
};

} // namespace sandscope
