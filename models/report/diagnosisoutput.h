#pragma once

#include "models/diagnosis/incident.h"
#include "models/report/jsonoutput.h"

// A diagnosis, and a fleet's causes, for a script and for a chat.
namespace sandscope {

/// The cause in a sentence or, where there is none, what can be said instead.
QString verdictText(const Entry &entry);

/// What sandboxJson() gives, with the evidence and what could not be read.
QJsonObject diagnosisJson(const Subject &subject, Disclosure disclosure);
/// The sandboxes with no cause come last, under a null id.
QJsonArray incidentsJson(const Incidents &incidents);

/// At most six lines of Markdown that answer "why is mine broken?". `link` may be empty.
QString shortReply(const Subject &subject, const QString &link);
/// The cause, all its evidence and its commands, as blocks of a Markdown report.
QStringList diagnosisMarkdown(const Entry &entry);
QString incidentsMarkdown(const Incidents &incidents);

/// "3 sandboxes with no cause found".
QString unexplainedText(qsizetype count);
QStringList sandboxNames(const QList<Subject> &subjects);

} // namespace sandscope
