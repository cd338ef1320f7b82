#include "app/services/workspace/workspace.h"

#include "app/providers/registry/registry.h"
#include "app/services/workspace/opensource.h"
#include "models/core/times.h"

#include <QPointer>

#include <algorithm>

using namespace std::chrono_literals;

namespace sandscope {

namespace {

constexpr std::chrono::milliseconds UnattendedInterval = 2min;

SourcePtr sourceOf(const Connection &connection, std::chrono::seconds leakAfter)
{
    const ConnectionSettings &settings = connection.settings;
    const Provider *provider = providerById(settings.provider);
    return std::make_shared<const Source>(
        Source{.kind = connection.kind == Connection::Kind::Demo ? Source::Kind::Demo
                                                                 : Source::Kind::Service,
               .id = settings.id,
               .name = settings.name,
               .provider = settings.provider,
               .providerTitle = provider ? provider->title() : settings.provider,
               .url = settings.url,
               .org = settings.org,
               .origin = connection.keyOrigin,
               .leakAfter = leakAfter});
}

/// Whether the rows of one could pass for those of the other.
bool haveSameAddress(const ConnectionSettings &left, const ConnectionSettings &right)
{
    return left.provider == right.provider && left.url == right.url && left.org == right.org;
}

} // namespace

Workspace::Workspace(Clock &clock, Options options)
    : m_clock(clock)
    , m_options(options)
{
    if (m_options.interval > 0ms)
        watchForSleep();
}

Workspace::~Workspace() = default;

Fleet Workspace::fleet() const
{
    Fleet fleet;
    for (const std::unique_ptr<OpenSource> &owner : m_sources) {
        for (const std::unique_ptr<Feed> &feed : owner->feeds)
            fleet.append(feed->snapshot());
    }
    return fleet;
}

bool Workspace::isAssessing() const
{
    return std::ranges::any_of(m_sources, [](const std::unique_ptr<OpenSource> &owner) {
        return std::ranges::any_of(owner->feeds, &Feed::isAssessing);
    });
}

void Workspace::whenAssessed(QObject *context, const std::function<void()> &done)
{
    const auto lookAgain = [this, context, done] { whenAssessed(context, done); };
    if (isAssessing()) {
        connect(this, &Workspace::changed, context, lookAgain,
                Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
    } else {
        post(context, done);
    }
}

void Workspace::setLeakAfter(std::chrono::seconds span)
{
    m_options.leakAfter = span;
    for (const std::unique_ptr<OpenSource> &owner : m_sources) {
        if (!owner->isFile())
            owner->source = sourceOf(owner->connection, span);
    }
    forEachFeed(
        [this](Feed &feed) { feed.setSource(openSource(feed.snapshot()->source->id)->source); });
}

void Workspace::setConnections(const QList<Connection> &connections)
{
    QSignalBlocker blocker(this);
    std::vector<std::unique_ptr<OpenSource>> old = std::exchange(m_sources, {});
    for (const Connection &connection : connections) {
        if (!connection.settings.enabled)
            continue;
        const auto same = std::ranges::find_if(old, [&](const std::unique_ptr<OpenSource> &owner) {
            return owner && owner->source->id == connection.settings.id
                   && haveSameAddress(owner->connection.settings, connection.settings);
        });
        m_sources.push_back(same == old.end() ? std::make_unique<OpenSource>() : std::move(*same));
        if (m_sources.back()->connection != connection)
            reconnect(*m_sources.back(), connection);
    }
    for (std::unique_ptr<OpenSource> &owner : old) {
        if (owner && owner->isFile())
            m_sources.push_back(std::move(owner));
    }
    blocker.unblock();
    emit changed();
}

void Workspace::reconnect(OpenSource &owner, const Connection &connection)
{
    const Connection old = std::exchange(owner.connection, connection);
    owner.source = sourceOf(connection, m_options.leakAfter);
    if (owner.feeds.empty())
        addFeed(owner, Snapshot::Section::Main);
    forEachFeed([&owner](Feed &feed) {
        if (feed.snapshot()->source->id == owner.source->id)
            feed.setSource(owner.source);
    });
    if (owner.service && old.credential == connection.credential
        && old.settings.caFile == connection.settings.caFile)
        return;

    owner.dropOpened();
    for (const std::unique_ptr<Feed> &feed : owner.feeds)
        feed->stop(connection.problem);
    owner.service.reset();
    if (!connection.credential)
        return;

    Account account = connection.account();
    account.revealSecrets = m_options.revealSecrets;

    owner.service = providerById(connection.settings.provider)->connect(account, m_clock);
    size_t index = 0;
    for (const Snapshot::Section section : owner.service->sections()) {
        Feed &feed = index < owner.feeds.size() ? *owner.feeds.at(index) : addFeed(owner, section);
        feed.start(std::bind_front(&Service::list, owner.service.get(), section));
        ++index;
    }
}

Feed &Workspace::addFeed(OpenSource &owner, Snapshot::Section section)
{
    owner.feeds.push_back(std::make_unique<Feed>(owner.source, section, m_clock));
    Feed &feed = *owner.feeds.back();
    feed.setInterval(interval());
    connect(&feed, &Feed::polled, this, &Workspace::polled);
    connect(&feed, &Feed::changed, this, [this, section] {
        if (section != Snapshot::Section::Opened)
            dropOpenedOnceListed();
        emit changed();
    });
    return feed;
}

QString Workspace::addSavedReply(const SavedReply &reply)
{
    OpenSource &owner = *m_sources.emplace_back(std::make_unique<OpenSource>());
    owner.source =
        std::make_shared<const Source>(Source{.kind = Source::Kind::File,
                                              .id = "file-" + QString::number(++m_filesOpened),
                                              .name = reply.name,
                                              .provider = reply.provider->id(),
                                              .providerTitle = reply.provider->title(),
                                              .origin = reply.origin});
    owner.explanation = reply.content.explanation;
    addFeed(owner, Snapshot::Section::Main).show(reply.content.listing);
    emit changed();
    return owner.source->id;
}

void Workspace::closeSavedReply(const QString &sourceId)
{
    std::erase_if(m_sources, [&](const std::unique_ptr<OpenSource> &owner) {
        return owner->isFile() && owner->source->id == sourceId;
    });
    emit changed();
}

void Workspace::refresh()
{
    forEachFeed(&Feed::refresh);
}

void Workspace::wake()
{
    for (const std::unique_ptr<OpenSource> &owner : m_sources) {
        if (owner->service)
            owner->service->client().dropConnections();
    }
    forEachFeed(&Feed::wake);
}

void Workspace::setInterval(std::chrono::milliseconds interval)
{
    m_options.interval = interval;
    setUnattended(m_unattended);
}

void Workspace::setUnattended(bool unattended)
{
    m_unattended = unattended;
    forEachFeed([this](Feed &feed) { feed.setInterval(interval()); });
}

void Workspace::fetchDetails(const Subject &subject, QObject *context, const Callback<void> &done)
{
    fetchDetailsIn(Request::Lane::User, subject, context, done);
}

void Workspace::fetchDetailsIn(Request::Lane lane, const Subject &subject, QObject *context,
                               const Callback<void> &done)
{
    const OpenSource *owner = openSource(subject.source().id);
    // While the list fails, a get would only add to the load or repeat a rejected key.
    if (!owner || !owner->service || !owner->service->getAddsToList() || !subject.isCurrent()) {
        post(context, [done] { done({}); });
        return;
    }
    owner->service->get(subject.sandbox().id, subject.entry->sandbox, lane, context,
                        [this, subject, done](const Result<Listing> &listing) {
                            if (Feed *feed = feedOf(subject); feed && listing)
                                feed->addFetched(listing->sandboxes.first());
                            done(listing.map([](const Listing &) {}));
                        });
}

void Workspace::addProbe(const Subject &subject, const ProbePtr &probe)
{
    if (Feed *feed = feedOf(subject))
        feed->addProbe(subject.sandbox().id, subject.partKey, probe);
}

void Workspace::addDiagnosis(const Subject &subject)
{
    if (Feed *feed = feedOf(subject))
        feed->addDiagnosis(subject.entry);
}

Service *Workspace::service(const Source &source) const
{
    const OpenSource *owner = openSource(source.id);
    return owner ? owner->service.get() : nullptr;
}

ExplanationPtr Workspace::savedExplanation(const Source &source) const
{
    const OpenSource *owner = openSource(source.id);
    return owner ? owner->explanation : nullptr;
}

Redactor Workspace::redactor(const Subject &subject) const
{
    Redactor redactor = m_options.revealSecrets ? Redactor::revealing() : Redactor();
    if (const OpenSource *owner = openSource(subject.source().id); owner && owner->service)
        redactor = owner->service->client().redactor();
    subject.sandbox().addSecretsTo(redactor);
    // A log that is followed can outlast the secrets that its sandbox had at first.
    const Subject latest = findSubject(fleet(), subject.key());
    if (latest && latest.entry->sandbox != subject.entry->sandbox)
        latest.sandbox().addSecretsTo(redactor);
    return redactor;
}

QString Workspace::caFile(const Source &source) const
{
    const OpenSource *owner = openSource(source.id);
    return owner ? owner->connection.settings.caFile : QString();
}

Workspace::OpenSource *Workspace::openSource(const QString &sourceId) const
{
    const auto found =
        std::ranges::find(m_sources, sourceId, [](const auto &owner) { return owner->source->id; });
    return found == m_sources.end() ? nullptr : found->get();
}

Feed *Workspace::feedOf(const Subject &subject) const
{
    if (const OpenSource *owner = openSource(subject.source().id)) {
        for (const std::unique_ptr<Feed> &feed : owner->feeds) {
            if (feed->snapshot()->id == subject.snapshot->id)
                return feed.get();
        }
    }
    return nullptr;
}

// A feed's signal can lead to another feed being dropped, so this walks over a copy.
void Workspace::forEachFeed(const std::function<void(Feed &)> &function)
{
    QList<QPointer<Feed>> feeds;
    for (const std::unique_ptr<OpenSource> &owner : m_sources) {
        for (const std::unique_ptr<Feed> &feed : owner->feeds)
            feeds.append(feed.get());
    }
    for (const QPointer<Feed> &feed : std::as_const(feeds)) {
        if (feed)
            function(*feed);
    }
}

// Timers stand still while the computer sleeps, so a tick that comes very late means that it did.
void Workspace::watchForSleep()
{
    m_clock.after(5s, this, [this, set = m_clock.now()] {
        if (elapsed(set, m_clock.now()) > 20s)
            wake();
        watchForSleep();
    });
}

std::chrono::milliseconds Workspace::interval() const
{
    const bool slow = m_unattended && m_options.interval > 0ms;
    return slow ? std::max(m_options.interval, UnattendedInterval) : m_options.interval;
}

} // namespace sandscope
