#include "app/cli/listcommand.h"

#include "app/cli/filtering.h"
#include "app/cli/output.h"
#include "models/report/markdown.h"

namespace sandscope::cli {

ExitStatus runList(const Invocation &invocation, Loader &loader)
{
    loader.load();
    const Fleet fleet = loader.workspace().fleet();
    const QDateTime now = loader.workspace().clock().now();
    const QList<Subject> subjects = loadFilter(invocation, loader).matching(fleet, now);

    QString output;
    if (invocation.output == u"json")
        output = jsonText(sandboxesJson(subjects, disclosure(invocation)));
    else if (subjects.isEmpty() && loader.hasFailed())
        output = QString(); // An empty table would read as "there are none".
    else if (invocation.output == u"csv")
        output = csvText(exportTable(subjects, invocation.revealSecrets));
    else if (invocation.output == u"markdown")
        output = markdownTable(exportTable(subjects, invocation.revealSecrets));
    else
        output = plainText(invocation).list(subjects, now);
    return conclude(output, loader.hasFailed());
}

} // namespace sandscope::cli
