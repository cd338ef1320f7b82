#include "app/services/history/history.h"

#include "app/services/history/archive.h"
#include "models/core/async.h"
#include "models/core/folders.h"

#include <QPointer>
#include <QSettings>

namespace sandscope {
namespace {

QSettings settings()
{
    return {configPath("history.conf"), QSettings::IniFormat};
}

} // namespace

History::History(const Clock &clock, Options options)
    : m_clock(clock)
    , m_options(std::move(options))
{
    m_thread.setObjectName("history");
    m_worker.moveToThread(&m_thread);
}

History::~History()
{
    if (!m_thread.isRunning())
        return;
    post(&m_worker, [this] {
        m_archive.reset();
        m_thread.quit();
    });
    m_thread.wait();
}

QString History::defaultPath()
{
    return dataPath("history.sqlite");
}

bool History::isStoring()
{
    return settings().value("record", true).toBool();
}

void History::setStoring(bool storing)
{
    settings().setValue("record", storing);
}

QDateTime History::lastLooked()
{
    return QDateTime::fromString(settings().value("lastLooked").toString(), Qt::ISODateWithMs);
}

void History::setLastLooked(const QDateTime &time)
{
    settings().setValue("lastLooked", time.toString(Qt::ISODateWithMs));
}

void History::record(const Poll &poll)
{
    const Snapshot &snapshot = *poll.snapshot;
    if (!m_options.records || snapshot.source->kind == Source::Kind::File)
        return;
    const bool lasting = snapshot.source->kind == Source::Kind::Service
                         && snapshot.section != Snapshot::Section::Opened;
    enqueue([this, poll, lasting](Archive &archive) {
        const QList<Change> changes = archive.record(poll, lasting && isStoring());
        post(this, [this, poll, changes] { emit recorded(poll.snapshot, changes); });
    });
}

void History::keepOnly(const Fleet &fleet)
{
    QStringList lists;
    for (const SnapshotPtr &snapshot : fleet)
        lists << historyKey(*snapshot);
    if (std::exchange(m_lists, lists) != lists && m_thread.isRunning())
        enqueue([lists](Archive &archive) { archive.keepOnly(lists); });
}

void History::erase(const QString &connectionId, QObject *context, const Callback<void> &done)
{
    ask<void>([connectionId](Archive &archive) { return archive.erase(connectionId); }, context,
              done);
}

void History::flush(QObject *context, const Callback<void> &done)
{
    ask<void>([](Archive & /*archive*/) { return Result<void>(); }, context, done);
}

void History::changes(const Query &query, QObject *context, const Callback<ChangeList> &done)
{
    ask<ChangeList>(
        [query, now = m_clock.now()](Archive &archive) { return archive.changes(query, now); },
        context, done);
}

void History::leads(const QList<Subject> &subjects, QObject *context, const Callback<Leads> &done)
{
    ask<Leads>([subjects](Archive &archive) { return archive.leads(subjects); }, context, done);
}

void History::enqueue(const std::function<void(Archive &)> &work)
{
    if (!m_thread.isRunning())
        m_thread.start(QThread::LowPriority);
    post(&m_worker, [this, work] {
        if (!m_archive) {
            m_archive = std::make_unique<Archive>(m_options, [this](const QString &text) {
                post(this, [this, text] { emit problemChanged(text); });
            });
        }
        work(*m_archive);
    });
}

template<typename T>
void History::ask(const std::function<Result<T>(Archive &)> &work, QObject *context,
                  const Callback<T> &done)
{
    enqueue([this, work, done, guard = QPointer(context)](Archive &archive) {
        post(this, [done, guard, result = work(archive)] {
            if (guard)
                done(result);
        });
    });
}

} // namespace sandscope
