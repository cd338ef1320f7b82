#include "app/providers/klavis/decoder.h"

#include "app/providers/klavis/facts.h"
#include "models/core/text.h"
#include "models/core/tr.h"

#include <algorithm>

namespace sandscope::klavis {
namespace {

using json::Value;

void collectStrings(Value value, QStringList &strings)
{
    if (value.isString())
        strings.append(value.text());
    for (const Value item : value.items())
        collectStrings(item, strings);
    for (const auto &[key, member] : value.members())
        collectStrings(member, strings);
}

void addSecrets(Value object, Setting::Group group, Part &part, QStringList &secrets)
{
    for (const auto &[key, value] : object.members()) {
        if (value.isPresent())
            part.settings.append({group, displayName(key), value.anyText(), true});
    }
    if (object.isPresent() && !object.isObject())
        part.settings.append({group, Tr::tr("value"), object.anyText(), true});
    collectStrings(object, secrets);
}

/// An array of strings today, and a free-form object before April 2026.
QStringList decodeTags(Value tags)
{
    QStringList result{tags.text()};
    for (const Value tag : tags.items())
        result.append(tag.anyText());
    for (const auto &[key, value] : tags.members())
        result.append(joined({key, value.anyText()}, "="));
    result.removeAll(QString());
    return result;
}

/// The query's values and the password, which grant access by themselves.
QStringList urlSecrets(const QString &url, const QString &sandboxId)
{
    QStringList secrets;
    for (const QString &item : url.section(u'?', 1).split(u'&', Qt::SkipEmptyParts))
        secrets.append(item.sliced(item.indexOf(u'=') + 1));
    if (url.contains(u'@'))
        secrets.append(QUrl(url).password());
    secrets.removeAll(sandboxId);
    return secrets;
}

Part decodeServer(Value item, Sandbox &sandbox)
{
    const bool hosted = sandbox.hosted;
    Server server{.id = hosted ? sandbox.id : item["id"].text(),
                  .url = item[hosted ? "server_url" : "mcp_server_url"].text(),
                  .status = item["status"].text(),
                  .benchmark = displayName(item["benchmark"].text()),
                  .updated = item["updated_at"].time(),
                  .tags = decodeTags(item["tags"])};
    // The reply to an acquire has a map of URLs.
    for (const auto &[name, url] : item["server_urls"].members()) {
        if (server.url.isEmpty())
            server.url = url.text();
    }
    Part part{.kind = Part::Kind::Server, .name = displayName(item["server_name"].text())};
    if (part.name.isEmpty())
        part.name = Tr::tr("unnamed server");
    addSecrets(item["auth_data"], Setting::Group::AuthData, part, sandbox.secrets);
    addSecrets(item["metadata"], Setting::Group::Metadata, part, sandbox.secrets);
    sandbox.secrets += urlSecrets(server.url, sandbox.id);
    sandbox.updated = std::max(sandbox.updated, server.updated);
    part.setServer(std::move(server));
    return part;
}

Result<Sandbox> decodeOne(Value item, Redactor redactor)
{
    const bool local = item["local_sandbox_id"].isPresent();
    Sandbox sandbox{.id = item[local ? "local_sandbox_id" : "sandbox_id"].text(),
                    .idIsSecret = local,
                    .hosted = !local,
                    .created = item["created_at"].time(),
                    .benchmark = displayName(item["benchmark"].text())};
    if (sandbox.id.isEmpty())
        return failure(Error::Kind::Malformed, Tr::tr("It has no id."));
    sandbox.name = displayName(sandbox.id.left(Redactor::ShortIdLength));
    for (const Value server : local ? item["servers"].items() : Value::Items{item}) {
        if (server.isObject())
            sandbox.parts.append(decodeServer(server, sandbox));
    }

    sandbox.addSecretsTo(redactor);
    sandbox.facts = std::make_shared<const Facts>(redactor.scrubName(item["status"].text()));
    sandbox.details.setFlag(Detail::Probe, !sandbox.parts.isEmpty());
    sandbox.benchmark = redactor.scrubName(sandbox.benchmark);
    if (!sandbox.created.isValid())
        sandbox.createdAsSent = redactor.scrub(item["created_at"].text());
    for (Part &part : sandbox.parts) {
        Server server = part.server();
        for (QString *name : {&part.name, &server.id, &server.status, &server.benchmark})
            *name = redactor.scrubName(*name);
        for (QString &tag : server.tags)
            tag = redactor.scrub(tag);
        server.statusTitle = leaseTitle(server.status);
        server.health = leaseHealth(server.status);
        sandbox.tags += server.tags;
        part.setServer(std::move(server));
    }
    sandbox.tags.removeDuplicates();
    return sandbox;
}

qsizetype sharedLength(const QString &left, const QString &right)
{
    return std::ranges::mismatch(left, right).in1 - left.begin();
}

/// Lengthens the names that would collide, and keeps each id out of the others' tags.
void setApart(QList<SandboxPtr> &sandboxes, Redactor redactor)
{
    QStringList ids;
    for (const SandboxPtr &sandbox : std::as_const(sandboxes)) {
        ids.append(sandbox->id);
        if (sandbox->idIsSecret)
            redactor.addId(sandbox->id);
    }
    ids.sort();
    for (SandboxPtr &sandbox : sandboxes) {
        const qsizetype at = std::ranges::lower_bound(ids, sandbox->id) - ids.begin();
        const qsizetype length =
            std::max({Redactor::ShortIdLength, sharedLength(sandbox->id, ids.value(at - 1)) + 1,
                      sharedLength(sandbox->id, ids.value(at + 1)) + 1});
        Sandbox revised = *sandbox;
        revised.name = displayName(sandbox->id.left(length));
        for (QString &tag : revised.tags)
            tag = redactor.scrubName(tag);
        bool changed = revised.name != sandbox->name;
        for (qsizetype i = 0; i < sandbox->parts.size(); ++i) {
            Server server = sandbox->parts.at(i).server();
            for (QString &tag : server.tags)
                tag = redactor.scrubName(tag);
            if (server.tags != sandbox->parts.at(i).server().tags) {
                revised.parts[i].setServer(std::move(server));
                changed = true;
            }
        }
        if (changed)
            sandbox = std::make_shared<const Sandbox>(std::move(revised));
    }
}

} // namespace

Result<json::Spans> listItems(QByteArrayView body, QByteArrayView key)
{
    return json::objectMembers(body).and_then([&](const auto &members) -> Result<json::Spans> {
        if (members.contains(key.toByteArray()))
            return json::arrayItems(members.value(key.toByteArray()));
        if (members.value("total_count") == QByteArrayView("0"))
            return json::Spans();
        return failure(json::wrongShape(body));
    });
}

Result<Listing> decodeSandboxes(const json::Spans &items, const QList<SandboxPtr> &known,
                                const Redactor &redactor)
{
    Result<Listing> listing =
        decodeListing(items, known, [&](Value item) { return decodeOne(item, redactor); });
    if (listing)
        setApart(listing->sandboxes, redactor);
    return listing;
}

QString complaint(Value body)
{
    QStringList faults{body["detail"].text()};
    // `input` is left out: it echoes what was sent, which may be an id.
    for (const Value fault : body["detail"].items()) {
        const Value::Items place = fault["loc"].items();
        const QString field = place.empty() ? QString() : place.back().text();
        faults << joined({field, fault["msg"].text(), fault.text()}, ": ");
    }
    return joined(faults, "; ");
}

} // namespace sandscope::klavis
