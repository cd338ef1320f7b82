#include "models/report/describe.h"

#include "models/core/printable.h"
#include "models/core/redactor.h"
#include "models/core/text.h"
#include "models/core/times.h"
#include "models/core/tr.h"

#include <algorithm>

namespace sandscope {
namespace {

QString dotted(const QStringList &parts)
{
    return joined(parts, " · ");
}

QString sectionTitle(Part::Kind kind)
{
    switch (kind) {
    case Part::Kind::Fork:
        return Tr::tr("Forks");
    case Part::Kind::Local:
        return Tr::tr("Local mappings");
    case Part::Kind::Virtual:
        return Tr::tr("Virtual workloads");
    case Part::Kind::Resource:
        return Tr::tr("Resources");
    case Part::Kind::Forward:
        return Tr::tr("Forwards");
    case Part::Kind::Server:
        break;
    }
    return Tr::tr("Servers");
}

QString sectionTitle(Setting::Group group)
{
    switch (group) {
    case Setting::Group::Image:
        return Tr::tr("Images");
    case Setting::Group::Environment:
        return Tr::tr("Environment");
    case Setting::Group::File:
        return Tr::tr("Files");
    case Setting::Group::Patch:
        return Tr::tr("Patch");
    case Setting::Group::Parameter:
        return Tr::tr("Parameters");
    case Setting::Group::Argument:
        return Tr::tr("Arguments");
    case Setting::Group::AuthData:
        return Tr::tr("Credentials");
    case Setting::Group::Metadata:
        break;
    }
    return Tr::tr("Metadata");
}

Sheet::Row settingRow(const Setting &setting)
{
    if (setting.secret)
        return {.label = setting.name, .value = Redactor::mask(), .secret = setting.value};
    return {.label = setting.name,
            .value = setting.value,
            .copyable = setting.group == Setting::Group::Image};
}

void addSettings(Sheet &sheet, const QList<Setting> &settings)
{
    std::optional<Setting::Group> group;
    for (const Setting &setting : settings) {
        if (std::exchange(group, setting.group) != setting.group)
            sheet.begin(sectionTitle(setting.group));
        sheet.add(settingRow(setting));
    }
}

void addParts(Sheet &sheet, const Entry &entry, Part::Kind kind, qsizetype mostRows)
{
    sheet.begin(sectionTitle(kind));
    qsizetype count = 0;
    for (const Part &part : entry.sandbox->parts) {
        if (part.kind != kind || ++count > mostRows)
            continue;
        const QString value = dotted({entry.partStatusText(part), part.workload.path(), part.target,
                                      part.server().tags.join(u", ")});
        sheet.add({.label = part.name,
                   .value = value.isEmpty() ? partKindTitle(kind) : value,
                   .health = entry.partHealth(part),
                   .target = part.key});
    }
    if (count > mostRows)
        sheet.add({}, Tr::tr("and %1 more in the tree").arg(count - mostRows));
}

void addDevbox(Sheet &sheet, const Sandbox &sandbox, const DescribeOptions &options,
               const QDateTime &now)
{
    const Devboxes &devboxes = options.devboxes;
    sheet.begin(Tr::tr("Devbox"));
    const QString id = sandbox.devbox();
    if (const std::optional<Devbox> devbox = devboxes.value(id)) {
        sheet.add(Tr::tr("Name"), dotted({devbox->name, devbox->platform}));
        sheet.add(Tr::tr("User"), devbox->user);
    } else if (devboxes.contains(id)) {
        sheet.add(Tr::tr("Name"), Tr::tr("No longer registered"));
    } else if (!id.isEmpty() && !options.devboxProblem.isEmpty()) {
        sheet.add(Tr::tr("Name"), Tr::tr("Not known. %1").arg(options.devboxProblem));
    }
    sheet.addCopyable(Tr::tr("Id"), id);
    if (!sandbox.readiness || !sandbox.readiness->connection)
        return;
    const std::optional<DevboxSession> &session = sandbox.readiness->connection->session;
    sheet.add(Tr::tr("Session"), session ? session->id : Tr::tr("None"));
    if (session) {
        sheet.addTime(Tr::tr("Connected"), session->created, now);
        sheet.addTime(Tr::tr("Lease renewed"), session->renewed, now);
        sheet.addTime(Tr::tr("Lease ends"), session->validUntil, now);
    }
}

void addWorkloadFacts(Sheet &sheet, const Subject &subject, const DescribeOptions &options,
                      const QDateTime &now)
{
    const Sandbox &sandbox = subject.sandbox();
    const Readiness status = sandbox.readiness.value_or(Readiness());
    sheet.begin(Tr::tr("Status"));
    if (sandbox.readiness) {
        sheet.add(Tr::tr("Ready"), joined({status.ready ? Tr::tr("Yes") : Tr::tr("No"),
                                           status.progressing ? Tr::tr("progressing") : QString()},
                                          ", "));
    }
    sheet.add(Tr::tr("Reason"), status.reason);
    sheet.add(Tr::tr("Message"), status.message);
    sheet.addTime(Tr::tr("Deletion"), status.deletion, now);
    sheet.addTally(Tr::tr("Jobs"), status.jobs);
    sheet.addTally(Tr::tr("Tests"), status.tests);
    sheet.addTally(Tr::tr("Checks"), status.checks);
    sheet.addTally(Tr::tr("Traffic diffs"), status.diffs);

    for (const Part::Kind kind : {Part::Kind::Local, Part::Kind::Forward, Part::Kind::Fork,
                                  Part::Kind::Virtual, Part::Kind::Resource})
        addParts(sheet, *subject.entry, kind, options.mostRows);

    sheet.begin(Tr::tr("Sandbox"));
    sheet.add(Tr::tr("Description"), sandbox.description);
    sheet.add(Tr::tr("Cluster"), sandbox.cluster);
    sheet.addCopyable(Tr::tr("Routing key"), sandbox.routingKey);
    sheet.addTime(Tr::tr("Created"), sandbox.created, now);
    sheet.add(Tr::tr("Created"), sandbox.createdAsSent);
    sheet.addTime(Tr::tr("Updated"), sandbox.updated, now);
    sheet.add(Tr::tr("TTL"), sandbox.ttl);
    sheet.add({.label = Tr::tr("Dashboard"),
               .value = options.dashboardUrl,
               .link = options.dashboardUrl});
    addDevbox(sheet, sandbox, options, now);

    sheet.begin(Tr::tr("Endpoints"));
    for (const Endpoint &endpoint : sandbox.endpoints.mid(0, options.mostRows)) {
        sheet.add({.label = endpoint.name,
                   .value = endpoint.url,
                   .link = endpoint.url,
                   .copyable = true});
        sheet.add(endpoint.url.isEmpty() ? endpoint.name : Tr::tr("leads to"), endpoint.target);
        sheet.add(Tr::tr("baseline"), endpoint.baselineUrl);
    }
    if (const qsizetype more = sandbox.endpoints.size() - options.mostRows; more > 0)
        sheet.add({}, Tr::tr("and %1 more in the Raw tab").arg(more));
    sheet.begin(Tr::tr("Labels"));
    for (const Pair &label : sandbox.labels)
        sheet.add(label.name, label.value.isEmpty() ? Tr::tr("(empty)") : label.value);
    for (const Middleware &middleware : sandbox.middleware) {
        sheet.begin(Tr::tr("Middleware %1").arg(middleware.name));
        sheet.add(Tr::tr("Applies to"), middleware.matches.join(u", "));
        for (const Setting &argument : middleware.arguments)
            sheet.add(settingRow(argument));
    }
}

void addServerFacts(Sheet &sheet, const Entry &entry, const Part &part, const QDateTime &now)
{
    const Server &server = part.server();
    sheet.begin(Tr::tr("Server"));
    sheet.add(Tr::tr("Name"), part.name);
    sheet.add(Tr::tr("Lease"), server.status);
    const ProbePtr probe = entry.probes.value(part.key);
    sheet.add(Tr::tr("Probe"),
              probe ? Tr::tr("%1, at %2").arg(probe->summary(), clockTime(probe->time))
                    : Tr::tr("Not probed"));
    if (!server.url.isEmpty()) {
        sheet.add({.label = Tr::tr("MCP URL"),
                   .value = Redactor::maskedUrl(server.url),
                   .secret = server.url});
    }
    sheet.addCopyable(Tr::tr("Id"), server.id);
    sheet.add(Tr::tr("Benchmark"), server.benchmark);
    sheet.add(Tr::tr("Tags"), server.tags.join(u", "));
    sheet.addTime(Tr::tr("Updated"), server.updated, now);
    addSettings(sheet, part.settings);
}

void addMachineFacts(Sheet &sheet, const Subject &subject, const DescribeOptions &options,
                     const QDateTime &now)
{
    const Sandbox &sandbox = subject.sandbox();
    sheet.begin(Tr::tr("Sandbox"));
    sheet.add({.label = Tr::tr("Id"), .value = sandbox.name + u'…', .secret = sandbox.id});
    sheet.add(Tr::tr("Lease"), sandbox.leaseStatus);
    sheet.add(Tr::tr("Benchmark"), sandbox.benchmark);
    sheet.addTime(Tr::tr("Created"), sandbox.created, now);
    sheet.add(Tr::tr("Created"), sandbox.createdAsSent);
    sheet.addTime(Tr::tr("Last change"), sandbox.updated, now);
    addParts(sheet, *subject.entry, Part::Kind::Server, options.mostRows);
}

} // namespace

Sheet describeSandbox(const Subject &subject, const DescribeOptions &options)
{
    const QDateTime now = subject.snapshot->serviceTime(options.now);
    const Sandbox &sandbox = subject.sandbox();
    Sheet sheet;
    if (sandbox.kind == Sandbox::Kind::Workloads)
        addWorkloadFacts(sheet, subject, options, now);
    else if (sandbox.kind == Sandbox::Kind::Hosted && !sandbox.parts.isEmpty())
        addServerFacts(sheet, *subject.entry, sandbox.parts.first(), now);
    else
        addMachineFacts(sheet, subject, options, now);
    return sheet;
}

Sheet describePart(const Subject &subject, const Part &part, const DescribeOptions &options)
{
    const QDateTime now = subject.snapshot->serviceTime(options.now);
    Sheet sheet;
    if (part.kind == Part::Kind::Server) {
        addServerFacts(sheet, *subject.entry, part, now);
        return sheet;
    }
    sheet.begin(partKindTitle(part.kind));
    if (part.hasTunnel()) {
        sheet.add({.label = Tr::tr("Tunnel"),
                   .value = tunnelStateTitle(part.tunnel.state),
                   .health = subject.entry->partHealth(part)});
        sheet.add(Tr::tr("Ports"), part.target);
        sheet.addTime(Tr::tr("Last connected"), part.tunnel.lastConnected, now);
        sheet.addTime(Tr::tr("Last checked"), part.tunnel.lastCheck, now);
    }
    if (part.kind == Part::Kind::Resource)
        sheet.add(Tr::tr("Plugin"), part.target);
    sheet.add(Tr::tr("Baseline"), joined({part.workload.kind, part.workload.path()}, " "));
    sheet.add(Tr::tr("Cluster"), subject.sandbox().cluster);
    addSettings(sheet, part.settings);
    if (part.hasTunnel())
        addDevbox(sheet, subject.sandbox(), options, now);
    return sheet;
}

Sheet describeSnapshot(const Snapshot &snapshot, const QDateTime &now)
{
    const Source &source = *snapshot.source;
    const bool isFile = source.kind == Source::Kind::File;
    Sheet sheet;
    sheet.begin(isFile ? Tr::tr("Saved reply") : Tr::tr("Connection"));
    sheet.add(Tr::tr("Provider"), source.providerTitle);
    sheet.add(Tr::tr("Organisation"), source.org);
    sheet.addCopyable(Tr::tr("Address"), source.url);
    sheet.add(isFile ? Tr::tr("Read from") : Tr::tr("Key from"), source.origin);
    sheet.addTime(isFile ? Tr::tr("Opened") : Tr::tr("Last success"), snapshot.lastSuccess, now);
    if (snapshot.lastSuccess.isValid()) {
        HealthCounts counts;
        for (const EntryPtr &entry : snapshot.entries)
            counts.add(entry->health);
        sheet.add(Tr::tr("Sandboxes"), counts.total() > 0 ? counts.text() : Tr::tr("None"));
    }
    sheet.begin(Tr::tr("Could not be read"));
    for (const QString &warning : snapshot.warnings)
        sheet.add({}, warning);
    return sheet;
}

Sheet describeMany(const QList<Subject> &subjects)
{
    constexpr qsizetype MostRows = 12;
    HealthCounts counts;
    QMap<QString, int> problems;
    QMap<QString, int> places;
    for (const Subject &subject : subjects) {
        const Entry &entry = *subject.entry;
        const Part *part = subject.part();
        counts.add(part ? entry.partHealth(*part).value_or(entry.health) : entry.health);
        const Finding *finding = subject.mainFinding();
        if (finding && finding->isProblem())
            ++problems[finding->title];
        if (!entry.sandbox->place().isEmpty())
            ++places[entry.sandbox->place()];
    }

    Sheet sheet;
    const auto addRanking = [&sheet](const QString &title, const QMap<QString, int> &tally) {
        QStringList names = tally.keys();
        std::ranges::stable_sort(names, std::greater(),
                                 [&tally](const QString &name) { return tally.value(name); });
        sheet.begin(title);
        for (const QString &name : names.mid(0, MostRows))
            sheet.add(QString::number(tally.value(name)), name);
    };
    sheet.begin(Tr::tr("Health"));
    for (const Health health : AllHealths) {
        if (counts.of(health) > 0) {
            sheet.add({.label = QString::number(counts.of(health)),
                       .value = healthTitle(health),
                       .health = health});
        }
    }
    addRanking(Tr::tr("Main problems"), problems);
    addRanking(Tr::tr("Where"), places);
    return sheet;
}

QString readinessLine(const std::optional<Readiness> &status)
{
    if (!status)
        return Tr::tr("No status");
    QStringList parts{status->ready ? Tr::tr("Ready") : Tr::tr("Not ready"), status->reason,
                      clipped(status->message, 300)};
    for (const ReportedTunnel &reported : status->tunnels.mid(0, 8))
        parts << reported.name + u' ' + tunnelStateTitle(reported.tunnel.state).toLower();
    if (status->connection && !status->connection->session)
        parts << Tr::tr("devbox not connected");
    const auto addFailures = [&parts](const Tally &tally, QStringView phase, const QString &form) {
        if (tally.of(phase) > 0)
            parts << form.arg(tally.of(phase)).arg(tally.total());
    };
    addFailures(status->checks, u"failed", Tr::tr("%1 of %2 checks failed"));
    addFailures(status->tests, u"failed", Tr::tr("%1 of %2 tests failed"));
    addFailures(status->jobs, u"failed", Tr::tr("%1 of %2 jobs failed"));
    addFailures(status->diffs, u"red", Tr::tr("%1 of %2 diffs red"));
    return oneLine(dotted(parts));
}

QString devboxTitle(const QString &id, const Devboxes &devboxes)
{
    if (id.isEmpty())
        return Tr::tr("No devbox");
    const std::optional<Devbox> devbox = devboxes.value(id);
    if (!devbox || devbox->name.isEmpty()) {
        return (devboxes.contains(id) && !devbox ? Tr::tr("Devbox %1 (no longer registered)")
                                                 : Tr::tr("Devbox %1"))
            .arg(id.left(Redactor::ShortIdLength));
    }
    return devbox->user.isEmpty() ? devbox->name
                                  : Tr::tr("%1 (%2)").arg(devbox->name, devbox->user);
}

QString noExplanationText(const Source &source)
{
    if (source.kind == Source::Kind::File)
        return Tr::tr("This is a saved reply, so there is no service to ask for an explanation.");
    return Tr::tr("%1 has no explain endpoint, so the findings are all the explanation there is.")
        .arg(source.providerTitle);
}

QString stalenessText(const Subject &subject, const QDateTime &now)
{
    if (!subject.listed) {
        return Tr::tr("This is no longer listed. It was last seen %1, as shown here.")
            .arg(relativeTime(subject.snapshot->lastSuccess, now));
    }
    return failureText(*subject.snapshot, now);
}

QString failureText(const Snapshot &snapshot, const QDateTime &now)
{
    if (!snapshot.error)
        return {};
    if (!snapshot.isStale())
        return snapshot.error->message();
    return Tr::tr("Stale: last updated %1, at %2. %3")
        .arg(relativeTime(snapshot.lastSuccess, now), clockTime(snapshot.lastSuccess),
             snapshot.error->message());
}

} // namespace sandscope
