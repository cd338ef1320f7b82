// The part of Workspace that opens a sandbox by its id, when no list has it.

#include "app/services/workspace/opensource.h"

namespace sandscope {

void Workspace::open(const QString &id, QObject *context, const Callback<QString> &done)
{
    QStringList sourceIds;
    for (const std::unique_ptr<OpenSource> &owner : m_sources)
        sourceIds.append(owner->source->id);
    const Error unknown{Error::Kind::NotFound, tr("There is no sandbox of that name or id."),
                        tr("Check the spelling. It may also have been deleted or released.")};
    post(context, [=, this] { tryToOpen(id, sourceIds, unknown, context, done); });
}

void Workspace::tryToOpen(const QString &id, QStringList sourceIds, const Error &error,
                          QObject *context, const Callback<QString> &done)
{
    const OpenSource *next = nullptr;
    while (!sourceIds.isEmpty() && !(next && next->service && next->service->couldBeId(id)))
        next = openSource(sourceIds.takeFirst());
    if (!next || !next->service || !next->service->couldBeId(id)) {
        done(failure(error));
        return;
    }
    const auto conclude = [=, this, sourceId = next->source->id](const Result<Listing> &listing) {
        OpenSource *owner = openSource(sourceId);
        if (!listing || !owner || !owner->service) {
            const bool absent = listing || listing.error().kind == Error::Kind::NotFound
                                || listing.error().kind == Error::Kind::BadRequest;
            tryToOpen(id, sourceIds, absent ? error : listing.error(), context, done);
            return;
        }
        const QString key = entryKey(*owner->source, listing->sandboxes.first()->id);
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
Feed &Workspace::showOpened(OpenSource &owner, const Listing &listing)
{
    owner.dropOpened();
    Feed &feed = addFeed(owner, Snapshot::Section::Opened);
    const auto fetch = [service = owner.service.get(), unused = std::optional(listing)](
                           const QList<SandboxPtr> &known, Request::Lane lane, QObject *context,
                           const Callback<Listing> &done) mutable {
        if (unused || known.isEmpty()) {
            post(context, std::bind_front(done, std::exchange(unused, {}).value_or(Listing())));
            return;
        }
        service->get(known.first()->id, known.first(), lane, context, [done](Result<Listing> got) {
            const bool isGone = !got && got.error().kind == Error::Kind::NotFound;
            done(isGone ? Listing() : std::move(got));
        });
    };
    feed.start(fetch);
    return feed;
}

void Workspace::dropOpenedOnceListed()
{
    for (const std::unique_ptr<OpenSource> &owner : m_sources) {
        const SnapshotPtr last = owner->feeds.empty() ? nullptr : owner->feeds.back()->snapshot();
        if (last && last->section == Snapshot::Section::Opened && !last->entries.isEmpty()
            && findSubject({owner->feeds.front()->snapshot()}, last->entries.first()->key))
            owner->dropOpened();
    }
}

} // namespace sandscope
