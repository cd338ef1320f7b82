#include "models/domain/sandbox.h"

#include "models/core/interned.h"
#include "models/core/tr.h"
#include "models/domain/sandboxfacts.h"

#include <QHash>
#include <QVarLengthArray>

#include <algorithm>
#include <array>

namespace sandscope {

QString Workload::path() const
{
    return nameSpace.isEmpty() ? name : nameSpace + u'/' + name;
}

const Server &Part::server() const
{
    static const Server none;
    return ownServer ? *ownServer : none;
}

void Part::setServer(Server server)
{
    ownServer = std::make_shared<const Server>(std::move(server));
}

qint64 Tally::of(QStringView phase) const
{
    qint64 sum = 0;
    for (const PhaseCount &entry : counts)
        sum += entry.phase == phase ? entry.count : 0;
    return sum;
}

qint64 Tally::total() const
{
    qint64 sum = 0;
    for (const PhaseCount &entry : counts)
        sum += entry.count;
    return sum;
}

void Sandbox::addSecretsTo(Redactor &redactor) const
{
    redactor.addValues(secrets);
    if (idIsSecret)
        redactor.addIds({id});
}

QString Sandbox::rawText(const Redactor &redactor) const
{
    return facts->rawText(raw, redactor);
}

bool Sandbox::isIdle() const
{
    return hosted && !parts.isEmpty() && parts.first().server().idle;
}

QString Sandbox::state() const
{
    return facts->state(*this);
}

std::optional<QString> Sandbox::label(QStringView key) const
{
    for (const Pair &pair : labels) {
        if (pair.name == key)
            return pair.value;
    }
    return std::nullopt;
}

qsizetype Sandbox::indexOfPart(const QString &key) const
{
    for (qsizetype i = 0; i < parts.size(); ++i) {
        if (parts.at(i).key == key)
            return i;
    }
    return -1;
}

QString partKindId(Part::Kind kind)
{
    static const std::array<QString, 6> ids{"fork",     "local",   "virtual",
                                            "resource", "forward", "server"};
    return ids.at(size_t(kind));
}

QString partKindTitle(Part::Kind kind)
{
    switch (kind) {
    case Part::Kind::Fork:
        return Tr::tr("Fork");
    case Part::Kind::Local:
        return Tr::tr("Local mapping");
    case Part::Kind::Virtual:
        return Tr::tr("Virtual workload");
    case Part::Kind::Resource:
        return Tr::tr("Resource");
    case Part::Kind::Forward:
        return Tr::tr("Forward");
    case Part::Kind::Server:
        break;
    }
    return Tr::tr("Server");
}

QString tunnelStateTitle(Tunnel::State state)
{
    switch (state) {
    case Tunnel::State::Connected:
        return Tr::tr("Connected");
    case Tunnel::State::Dropped:
        return Tr::tr("Dropped");
    case Tunnel::State::NeverConnected:
        return Tr::tr("Never connected");
    case Tunnel::State::NotReported:
        break;
    }
    return Tr::tr("Not reported");
}

void assignPartKeys(QList<Part> &parts)
{
    QVarLengthArray<QStringView, 16> keys;
    QString key;
    key.reserve(64);
    for (Part &part : parts) {
        key.resize(0);
        part.key = interned(key.append(partKindId(part.kind)).append(u'/').append(part.name));
        keys.append(part.key);
    }
    std::ranges::sort(keys);
    if (std::ranges::adjacent_find(keys) == keys.end())
        return;
    QHash<QString, int> uses;
    for (Part &part : parts) {
        if (const int earlier = uses[part.key]++; earlier > 0)
            part.key.prepend(QString::number(earlier));
    }
}

} // namespace sandscope
