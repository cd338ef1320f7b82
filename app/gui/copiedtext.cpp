#include "app/gui/copiedtext.h"

#include "app/providers/registry/registry.h"
#include "app/providers/script.h"
#include "models/core/text.h"
#include "models/core/tr.h"
#include "models/report/jsonoutput.h"

#include <QMap>
#include <QSet>

namespace sandscope::gui {
namespace {

const Provider &providerOf(const Subject &subject)
{
    return *providerById(subject.source().provider);
}

/// A part stands for its sandbox, which must not be acted on twice.
QList<Subject> eachSandboxOnce(QList<Subject> subjects)
{
    QSet<QString> seen;
    QList<Subject> result;
    for (Subject &subject : subjects) {
        if (!seen.contains(subject.key())) {
            seen.insert(subject.key());
            result.append(std::move(subject));
        }
    }
    return result;
}

QString leftOut(qsizetype count)
{
    return count == 0 ? QString()
                      : Tr::tr("%n selected row(s) (has|have) none, and (was|were) left out.",
                               nullptr, int(count));
}

} // namespace

CopiedText linesOf(const QList<Subject> &subjects, const RowText &line)
{
    QStringList lines;
    for (const Subject &subject : subjects)
        lines << line(subject);
    const qsizetype missing = lines.removeAll(QString());
    lines.removeDuplicates();
    return {lines.join(u'\n'), leftOut(missing)};
}

CopiedText curlCommands(const QList<Subject> &subjects)
{
    const QList<Subject> sandboxes = eachSandboxOnce(subjects);
    if (sandboxes.size() == 1)
        return linesOf(sandboxes, curlCommand);
    Script script;
    for (const Subject &subject : sandboxes) {
        if (const QString command = curlCommand(subject); !command.isEmpty())
            script.addStep(subject.sandbox().name, command + R"( --fail -w "\n")");
    }
    const QString remark = leftOut(sandboxes.size() - script.stepCount());
    script.remark(remark);
    return {script.text(), remark};
}

CopiedText removalScript(const QList<Subject> &subjects)
{
    const QList<Subject> sandboxes = eachSandboxOnce(subjects);
    Script script;
    QMap<QString, int> cautions;
    for (const Subject &subject : sandboxes) {
        const QString command = removalCommand(subject);
        if (command.isEmpty())
            continue;
        const Provider &provider = providerOf(subject);
        script.define(provider.removalFunctions());
        script.addStep(subject.sandbox().name, command);
        ++cautions[provider.removalCaution(subject.source(), subject.sandbox())];
    }
    cautions.remove({});
    script.remark(Tr::tr("This removes %n sandbox(es).", nullptr, int(script.stepCount())));
    QStringList remarks{leftOut(sandboxes.size() - script.stepCount())};
    for (const auto &[caution, count] : cautions.asKeyValueRange())
        remarks << Tr::tr("For %1: %2").arg(sandboxCount(count), caution);
    for (const QString &remark : std::as_const(remarks))
        script.remark(remark);
    return {script.text(), joined(remarks, " ")};
}

CopiedText mcpServers(const QList<Subject> &subjects)
{
    qsizetype unknown = 0;
    qsizetype without = 0;
    for (const Subject &subject : subjects) {
        const auto isSelectedServer = [&subject](const Part &part) {
            return part.ownServer && (!subject.part() || subject.part() == &part);
        };
        const QList<Part> &parts = subject.sandbox().parts;
        without += int(std::ranges::none_of(parts, isSelectedServer));
        unknown += std::ranges::count_if(parts, [&](const Part &part) {
            return isSelectedServer(part) && part.server().url.isEmpty();
        });
    }
    const QString remark =
        unknown == 0 ? QString()
                     : Tr::tr("%n server(s) (was|were) left out: a list does not give every URL. "
                              "Open (it|them) first.",
                              nullptr, int(unknown));
    return {mcpServersText(subjects), joined({remark, leftOut(without)}, " ")};
}

QString curlCommand(const Subject &subject)
{
    return providerOf(subject).curlCommand(subject.source(), subject.sandbox());
}

QString removalCommand(const Subject &subject)
{
    return providerOf(subject).removalCommand(subject.source(), subject.sandbox());
}

} // namespace sandscope::gui
