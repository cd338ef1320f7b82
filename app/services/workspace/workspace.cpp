#include "app/services/workspace/workspace.h"

#include <algorithm>

using namespace std::chrono_literals;

namespace sandscope {

struct Workspace::Member
{
    SourcePtr source;
    Connection connection;
    std::unique_ptr<Service> service; ///< Null for a saved reply, and while there is no key.
    std::vector<std::unique_ptr<Feed>> feeds;
    ExplanationPtr explanation;

    bool isFile() const { return source->kind == Source::Kind::File; }

    void dropOpened()
    {
        std::erase_if(feeds, [](const std::unique_ptr<Feed> &feed) {
            return feed->snapshot()->section == Snapshot::Section::Opened;
        });
    }
};

namespace {

constexpr std::chrono::milliseconds UnattendedInterval = 2min;

SourcePtr sourceOf(const Connection &connection)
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
               .origin = connection.keyOrigin});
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
{}

Workspace::~Workspace() = default;

Fleet Workspace::fleet() const
{
    Fleet fleet;
    for (const std::unique_ptr<Member> &member : m_members) {
        for (const std::unique_ptr<Feed> &feed : member->feeds)
            fleet.append(feed->snapshot());
    }
    return fleet;
}

bool Workspace::isAssessing() const
{
    return std::ranges::any_of(m_members, [](const std::unique_ptr<Member> &member) {
        return std::ranges::any_of(member->feeds, &Feed::isAssessing);
    });
}

void Workspace::setConnections(const QList<Connection> &connections)
{
    QSignalBlocker blocker(this);
    std::vector<std::unique_ptr<Member>> old = std::exchange(m_members, {});
    for (const Connection &connection : connections) {
        if (!connection.settings.enabled)
            continue;
        const auto same = std::ranges::find_if(old, [&](const std::unique_ptr<Member> &member) {
            return member && member->source->id == connection.settings.id
                   && haveSameAddress(member->connection.settings, connection.settings);
        });
        m_members.push_back(same == old.end() ? std::make_unique<Member>() : std::move(*same));
        if (m_members.back()->connection != connection)
            reconnect(*m_members.back(), connection);
    }
    for (std::unique_ptr<Member> &member : old) {
        if (member && member->isFile())
            m_members.push_back(std::move(member));
    }
    blocker.unblock();
    emit changed();
}

void Workspace::reconnect(Member &member, const Connection &connection)
{
    const Connection old = std::exchange(member.connection, connection);
    member.source = sourceOf(connection);
    if (member.feeds.empty())
        addFeed(member, Snapshot::Section::Main);
    dropOpenedOnceListed(); // Or the first feed's signal would do so under this loop.
    for (const std::unique_ptr<Feed> &feed : member.feeds)
        feed->setSource(member.source);
    if (member.service && old.credential == connection.credential
        && old.settings.caFile == connection.settings.caFile)
        return;

    member.dropOpened();
    for (const std::unique_ptr<Feed> &feed : member.feeds)
        feed->stop(connection.problem);
    member.service.reset();
    if (!connection.credential)
        return;

    Account account = connection.account();
    account.revealSecrets = m_options.revealSecrets;
    account.listDepth = m_options.listDepth;
    member.service = providerById(connection.settings.provider)->connect(account, m_clock);
    size_t index = 0;
    for (const Snapshot::Section section : member.service->sections()) {
        Feed &feed =
            index < member.feeds.size() ? *member.feeds.at(index) : addFeed(member, section);
        feed.start(std::bind_front(&Service::list, member.service.get(), section));
        ++index;
    }
}

Feed &Workspace::addFeed(Member &member, Snapshot::Section section)
{
    member.feeds.push_back(std::make_unique<Feed>(member.source, section, m_clock, m_history));
    Feed &feed = *member.feeds.back();
    feed.setInterval(interval());
    m_history.forget(feed.snapshot()->id);
    connect(&feed, &Feed::changed, this, [this, section] {
        if (section != Snapshot::Section::Opened)
            dropOpenedOnceListed();
        emit changed();
    });
    return feed;
}

QString Workspace::addSavedReply(const SavedReply &reply)
{
    Member &member = *m_members.emplace_back(std::make_unique<Member>());
    member.source =
        std::make_shared<const Source>(Source{.kind = Source::Kind::File,
                                              .id = "file-" + QString::number(++m_filesOpened),
                                              .name = reply.name,
                                              .provider = reply.provider->id(),
                                              .providerTitle = reply.provider->title(),
                                              .origin = reply.origin});
    member.explanation = reply.content.explanation;
    addFeed(member, Snapshot::Section::Main).show(reply.content.listing);
    emit changed();
    return member.source->id;
}

void Workspace::closeSavedReply(const QString &sourceId)
{
    std::erase_if(m_members, [&](const std::unique_ptr<Member> &member) {
        return member->isFile() && member->source->id == sourceId;
    });
    emit changed();
}

void Workspace::refresh()
{
    forEachFeed(&Feed::refresh);
}

void Workspace::wake()
{
    for (const std::unique_ptr<Member> &member : m_members) {
        if (member->service)
            member->service->client().dropConnections();
    }
    forEachFeed(&Feed::wake);
}

void Workspace::setUnattended(bool unattended)
{
    m_unattended = unattended;
    forEachFeed([this](Feed &feed) { feed.setInterval(interval()); });
}

void Workspace::fetchDetails(const Subject &subject, QObject *context, const Callback<void> &done)
{
    const Member *owner = member(subject.source().id);
    // While the list fails, a get would only add to the load or repeat a rejected key.
    if (!owner || !owner->service || !owner->service->getAddsToList() || !subject.isCurrent()) {
        post(context, [done] { done({}); });
        return;
    }
    owner->service->get(subject.sandbox().id, subject.entry->sandbox, Request::Lane::User, context,
                        [this, subject, done](const Result<Listing> &listing) {
                            if (Feed *feed = feedOf(subject); feed && listing)
                                feed->addFetched(listing->sandboxes.first());
                            done(listing.map([](const Listing &) {}));
                        });
}

void Workspace::open(const QString &id, QObject *context, const Callback<QString> &done)
{
    QStringList sourceIds;
    for (const std::unique_ptr<Member> &member : m_members)
        sourceIds.append(member->source->id);
    const Error unknown{Error::Kind::NotFound, tr("There is no sandbox of that name or id."),
                        tr("Check the spelling. It may also have been deleted or released.")};
    post(context, [=, this] { tryToOpen(id, sourceIds, unknown, context, done); });
}

void Workspace::tryToOpen(const QString &id, QStringList sourceIds, const Error &error,
                          QObject *context, const Callback<QString> &done)
{
    const Member *next = nullptr;
    while (!sourceIds.isEmpty() && !(next && next->service && next->service->couldBeId(id)))
        next = member(sourceIds.takeFirst());
    if (!next || !next->service || !next->service->couldBeId(id)) {
        done(failure(error));
        return;
    }
    const auto conclude = [=, this, sourceId = next->source->id](const Result<Listing> &listing) {
        Member *owner = member(sourceId);
        if (!listing || !owner || !owner->service) {
            const bool absent = listing || listing.error().kind == Error::Kind::NotFound
                                || listing.error().kind == Error::Kind::BadRequest;
            tryToOpen(id, sourceIds, absent ? error : listing.error(), context, done);
            return;
        }
        const QString key = entryKey(sourceId, listing->sandboxes.first()->id);
        if (findSubject(fleet(), key)) {
            done(key);
            return;
        }
        connect(
            &showOpened(*owner, *listing), &Feed::changed, context, [done, key] { done(key); },
            Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
    };
    next->service->get(id, nullptr, Request::Lane::User, context, conclude);
}

// It is polled like a list of one, so that it cannot look live when it is not.
Feed &Workspace::showOpened(Member &member, const Listing &listing)
{
    member.dropOpened();
    Feed &feed = addFeed(member, Snapshot::Section::Opened);
    const auto fetch = [service = member.service.get(), unused = std::optional(listing)](
                           const QList<SandboxPtr> &known, Request::Lane lane, QObject *context,
                           const Callback<Listing> &done) mutable {
        if (unused || known.isEmpty()) {
            post(context, std::bind_front(done, std::exchange(unused, {}).value_or(Listing())));
            return;
        }
        service->get(known.first()->id, known.first(), lane, context, [done](Result<Listing> got) {
            done(got || got.error().kind != Error::Kind::NotFound ? std::move(got) : Listing());
        });
    };
    feed.start(fetch);
    return feed;
}

void Workspace::dropOpenedOnceListed()
{
    for (const std::unique_ptr<Member> &member : m_members) {
        const SnapshotPtr last = member->feeds.empty() ? nullptr : member->feeds.back()->snapshot();
        if (last && last->section == Snapshot::Section::Opened && !last->entries.isEmpty()
            && findSubject({member->feeds.front()->snapshot()}, last->entries.first()->key))
            member->dropOpened();
    }
}

void Workspace::addProbe(const Subject &subject, const ProbePtr &probe)
{
    if (Feed *feed = feedOf(subject))
        feed->addProbe(subject.sandbox().id, subject.partKey, probe);
}

Inspector *Workspace::inspector(const Source &source) const
{
    const Member *owner = member(source.id);
    return owner && owner->service ? owner->service->inspector() : nullptr;
}

void Workspace::explain(const Subject &subject, ExplainMode mode, QObject *context,
                        const Callback<Explanation> &done) const
{
    Inspector *explainer = inspector(subject.source());
    Q_ASSERT(explainer);
    const bool isDemo = subject.source().kind == Source::Kind::Demo;
    explainer->explain(subject.sandbox().id, mode, redactor(subject), context,
                       [isDemo, done](Result<Explanation> explanation) {
                           if (explanation && isDemo)
                               explanation->author = Explanation::Author::Sample;
                           done(std::move(explanation));
                       });
}

ExplanationPtr Workspace::savedExplanation(const Source &source) const
{
    const Member *owner = member(source.id);
    return owner ? owner->explanation : nullptr;
}

Redactor Workspace::redactor(const Subject &subject) const
{
    Redactor redactor = m_options.revealSecrets ? Redactor::revealing() : Redactor();
    if (const Member *owner = member(subject.source().id); owner && owner->service)
        redactor = owner->service->client().redactor();
    subject.sandbox().addSecretsTo(redactor);
    return redactor;
}

QString Workspace::caFile(const Source &source) const
{
    const Member *owner = member(source.id);
    return owner ? owner->connection.settings.caFile : QString();
}

Workspace::Member *Workspace::member(const QString &sourceId) const
{
    const auto found = std::ranges::find(m_members, sourceId,
                                         [](const auto &member) { return member->source->id; });
    return found == m_members.end() ? nullptr : found->get();
}

Feed *Workspace::feedOf(const Subject &subject) const
{
    if (const Member *owner = member(subject.source().id)) {
        for (const std::unique_ptr<Feed> &feed : owner->feeds) {
            if (feed->snapshot()->id == subject.snapshot->id)
                return feed.get();
        }
    }
    return nullptr;
}

void Workspace::forEachFeed(const std::function<void(Feed &)> &function)
{
    for (const std::unique_ptr<Member> &member : m_members) {
        for (const std::unique_ptr<Feed> &feed : member->feeds)
            function(*feed);
    }
}

std::chrono::milliseconds Workspace::interval() const
{
    const bool slow = m_unattended && m_options.interval > 0ms;
    return slow ? std::max(m_options.interval, UnattendedInterval) : m_options.interval;
}

} // namespace sandscope
