#pragma once

#include "models/domain/explanation.h"
#include "models/domain/snapshot.h"

#include <QJsonArray>
#include <QJsonObject>

// The JSON of the command line and of exports. Scripts rely on these keys: add, never rename.
namespace sandscope {

/// How much of what is normally hidden goes into an output.
enum class Disclosure { Masked, FullIds, Everything };

QJsonObject sandboxJson(const Subject &subject, Disclosure disclosure);

/// Each sandbox once, however many of its parts are among the subjects.
QJsonArray sandboxesJson(const QList<Subject> &subjects, Disclosure disclosure);

/// `explanation` is null when there is none.
QJsonObject explanationJson(const Entry &entry, const Explanation *explanation);

QJsonObject probeJson(const Probe &probe);

/// An `mcpServers` block for an MCP client, with full URLs. Empty when there is no server.
QString mcpServersText(const QList<Subject> &subjects);

/// Indented, with the characters that a terminal would act on escaped.
QString jsonText(const QJsonValue &value);

} // namespace sandscope
