#include "app/providers/signadot/specdecoder.h"

#include "app/providers/listing.h"
#include "models/core/interned.h"
#include "models/core/text.h"
#include "models/core/tr.h"

namespace sandscope::signadot {
namespace {

using json::Value;
using Group = Setting::Group;

/// "from secret db/password". A reference holds no secret itself.
QString referenceText(Value valueFrom)
{
    for (const auto &[kind, source] : valueFrom.members()) {
        if (!source.isPresent())
            continue;
        static const QString form = Tr::tr("from %1 %2");
        const QString where =
            joined({source.text(), source["name"].name(), source["forkOf"]["name"].name(),
                    source["key"].name(), source["outputKey"].name(), source["expression"].text()},
                   QStringLiteral("/"));
        return interned(form.arg(kind, where));
    }
    return {};
}

class SpecReader
{
public:
    SpecReader(Sandbox &sandbox, Facts &facts)
        : m_sandbox(sandbox)
        , m_facts(facts)
    {}

    void read(Value spec)
    {
        for (const Value local : spec["local"].items())
            readLocal(local);
        for (const Value forward : spec["routing"]["forwards"].items())
            add(Part::Kind::Forward, forward, {.target = portsText(forward)});

        const Value::Items forks = spec["forks"].items();
        const Value::Items virtuals = spec["virtual"].items();
        const Value::Items resources = spec["resources"].items();
        m_sandbox.parts.reserve(m_sandbox.parts.size() + forks.size() + virtuals.size()
                                + resources.size());
        for (const Value fork : forks)
            readFork(fork);
        for (const Value item : virtuals)
            add(Part::Kind::Virtual, item, {.workload = decodeWorkload(item["workload"])});
        for (const Value resource : resources)
            readResource(resource);
        for (const Value middleware : spec["middleware"].items())
            readMiddleware(middleware);
    }

private:
    static QString portsText(Value mapping)
    {
        const QString ports = joined({mapping["port"].text(), mapping["toLocal"].name()}, " → ");
        const QString protocol = mapping["appProtocol"].text();
        return protocol.isEmpty() ? ports : ports + " (" + protocol + u')';
    }

    void add(Part::Kind kind, Value item, Part &&part)
    {
        if (!item.isObject())
            return;
        part.kind = kind;
        part.name = displayName(item["name"].name());
        if (part.name.isEmpty())
            part.name = part.workload.name.isEmpty() ? Tr::tr("unnamed") : part.workload.name;
        m_sandbox.parts.append(std::move(part));
    }

    static Setting secret(Group group, QString name, QString value)
    {
        return {group, displayName(std::move(name)), std::move(value), true};
    }

    static Setting setting(Group group, Value item)
    {
        QString name = item[group == Group::File ? "path" : "name"].name();
        if (const QString container = item["container"].name(); !container.isEmpty())
            name += " (" + container + u')';
        if (QString value = item["value"].rawAnyText(); !value.isEmpty())
            return secret(group, std::move(name), std::move(value));
        if (item["operation"].name() == u"delete")
            return {group, name, Tr::tr("deleted")};
        const QString reference = referenceText(item["valueFrom"]);
        return {group, name, reference.isEmpty() ? Tr::tr("(empty)") : reference};
    }

    static void addSettings(QList<Setting> &settings, Group group, const Value::Items &items)
    {
        for (const Value item : items)
            settings.append(setting(group, item));
    }

    void readLocal(Value local)
    {
        QStringList ports;
        for (const Value mapping : local["mappings"].items())
            ports.append(portsText(mapping));
        Part part{.target = ports.join(u", "), .workload = decodeWorkload(local["from"])};
        addSettings(part.settings, Group::Environment, local["env"].items());
        addSettings(part.settings, Group::File, local["files"].items());
        add(Part::Kind::Local, local, std::move(part));
    }

    void readFork(Value fork)
    {
        const Value changes = fork["customizations"];
        const Value::Items images = changes["images"].items();
        const Value::Items environment = changes["env"].items();
        Part part{.workload = decodeWorkload(fork["forkOf"])};
        part.settings.reserve(images.size() + environment.size());
        for (const Value item : images) {
            const QString image = item["image"].name();
            const QString container = item["container"].name();
            part.target += part.target.isEmpty() ? image : ", " + image;
            part.settings.append(
                {Group::Image, container.isEmpty() ? Tr::tr("Image") : container, image});
        }
        addSettings(part.settings, Group::Environment, environment);
        if (const Value patch = changes["patch"]; patch["value"].isPresent()) {
            part.settings.append(
                secret(Group::Patch, patch["type"].text(), patch["value"].rawAnyText()));
        }
        add(Part::Kind::Fork, fork, std::move(part));
    }

    void readResource(Value resource)
    {
        const Value::Members parameters = resource["params"].members();
        Part part{.target = resource["plugin"].name()};
        part.settings.reserve(parameters.size());
        for (const auto &[name, value] : parameters)
            part.settings.append(secret(Group::Parameter, name, value.rawAnyText()));
        add(Part::Kind::Resource, resource, std::move(part));
    }

    void readMiddleware(Value item)
    {
        Middleware middleware{.name = displayName(item["name"].name())};
        addSettings(middleware.arguments, Group::Argument, item["args"].items());
        for (const Value match : item["match"].items())
            middleware.matches.append(match["workload"].name());
        m_facts.middleware.append(std::move(middleware));
    }

    Sandbox &m_sandbox;
    Facts &m_facts;
};

} // namespace

void decodeSpec(Value spec, Sandbox &sandbox, Facts &facts)
{
    SpecReader(sandbox, facts).read(spec);
}

Workload decodeWorkload(Value workload)
{
    return {workload["kind"].name(), displayName(workload["namespace"].name()),
            displayName(workload["name"].name())};
}

} // namespace sandscope::signadot
