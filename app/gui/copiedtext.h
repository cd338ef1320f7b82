#pragma once

#include "models/domain/snapshot.h"

#include <functional>

namespace sandscope::gui {

/// What is copied for a selection, and what the user is told about it.
struct CopiedText
{
    QString text;
    QString remark; ///< What was left out, and what to beware of.
};

/// The text for one row. Empty where it has no such thing.
using RowText = std::function<QString(const Subject &)>;

CopiedText linesOf(const QList<Subject> &subjects, const RowText &line);
/// One command as it is, or several as a script that keeps to a rate limit.
CopiedText curlCommands(const QList<Subject> &subjects);
CopiedText removalScript(const QList<Subject> &subjects);
CopiedText mcpServers(const QList<Subject> &subjects);

QString curlCommand(const Subject &subject);
QString removalCommand(const Subject &subject);

} // namespace sandscope::gui
