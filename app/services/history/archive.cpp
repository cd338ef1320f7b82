#include "app/services/history/archive.h"

#include "app/services/history/reader.h"
#include "models/core/tr.h"

#include <QDir>

namespace sandscope {
namespace {

constexpr qint64 MostBytesInMemory = 32 << 20;

} // namespace

Archive::Archive(const History::Options &options, std::function<void(const QString &)> complain)
    : m_file(options.path)
    , m_fileRecorder(m_file, options.mostBytes)
    , m_memoryRecorder(m_memory, MostBytesInMemory)
    , m_mayWrite(options.records)
    , m_complain(std::move(complain))
{}

QList<Change> Archive::record(const Poll &poll, bool toFile)
{
    const QString key = historyKey(*poll.snapshot);
    if (toFile) {
        const Result<QList<Change>> changes = recordInFile(poll);
        if (changes) {
            // The file has caught up, and would repeat what memory holds.
            if (!m_lastInFile.contains(key))
                (void)m_memoryRecorder.erase("key = ?", {key});
            m_lastInFile.insert(key, poll);
            report({});
            return *changes;
        }
        report(changes.error().cause + u' '
               + Tr::tr("What it holds is safe, but new changes are not being stored."));
    }
    m_fileRecorder.interrupt(key);
    if (const Poll last = m_lastInFile.take(key); last.snapshot)
        (void)m_memoryRecorder.record(last);
    const Result<QList<Change>> changes = m_memoryRecorder.record(poll);
    if (!changes && !toFile)
        report(changes.error().cause);
    return changes.value_or(QList<Change>());
}

Result<QList<Change>> Archive::recordInFile(const Poll &poll)
{
    Result<QList<Change>> changes = m_fileRecorder.record(poll);
    if (changes || changes.error().kind != Error::Kind::Malformed)
        return changes;
    setAside(changes.error());
    return m_fileRecorder.record(poll);
}

bool Archive::setAside(const Error &error)
{
    const std::optional<QString> aside =
        m_mayWrite && error.kind == Error::Kind::Malformed ? m_file.setAside() : std::nullopt;
    if (aside)
        m_complain(
            error.cause + u' '
            + Tr::tr("It is kept as %1, and a new one begins.").arg(QFileInfo(*aside).fileName()));
    return aside.has_value();
}

void Archive::report(const QString &problem)
{
    if (std::exchange(m_problem, problem) != problem)
        m_complain(problem);
}

void Archive::keepOnly(const QStringList &listKeys)
{
    m_lastInFile.removeIf(
        [&](QHash<QString, Poll>::iterator last) { return !listKeys.contains(last.key()); });
    const QString keys = listKeys.join(u' ');
    (void)m_memoryRecorder.erase("instr(?, key) = 0", {u' ' + keys});
}

Result<void> Archive::erase(const QString &connectionId)
{
    const QString condition = connectionId.isEmpty() ? QString("1") : QString("connection_id = ?");
    const QVariantList values =
        connectionId.isEmpty() ? QVariantList() : QVariantList{connectionId};
    if (connectionId.isEmpty()) {
        const QFileInfo file(m_file.path());
        for (const QFileInfo &aside : file.dir().entryInfoList({file.fileName() + ".aside-*"}))
            QFile::remove(aside.filePath());
    }
    (void)m_memoryRecorder.erase(condition, values);
    return m_fileRecorder.erase(condition, values);
}

Result<ChangeList> Archive::changes(const History::Query &query, const QDateTime &now)
{
    ChangeList stored;
    const Result<void> read = m_file.read([&] { stored = readChanges(m_file, query, now); });
    if (!read && !setAside(read.error()) && !m_mayWrite)
        return failure(read.error());
    ChangeList recent;
    (void)m_memory.read([&] { recent = readChanges(m_memory, query, now); });
    if (!read || !stored.recordedFrom.isValid())
        return read || recent.recordedFrom.isValid() ? Result<ChangeList>(recent)
                                                     : failure(read.error());

    // Memory took over from the file, and begins with the problems that the file already has.
    recent.changes.removeIf([](const Change &change) { return change.kind == Change::Kind::Open; });
    stored.changes += recent.changes;
    stored.omitted += recent.omitted;
    stored.recordedTo = std::max(stored.recordedTo, recent.recordedTo);
    if (!recent.changes.isEmpty())
        std::ranges::stable_sort(stored.changes, {}, &Change::time);
    return stored;
}

Result<History::Leads> Archive::leads(const QList<Subject> &subjects)
{
    History::Leads leads;
    const auto readFrom = [&](Database &database) {
        return database.read([&] {
            for (const Subject &subject : subjects) {
                if (const QList<Change> found = readChangesBeforeBreak(database, subject);
                    !found.isEmpty())
                    leads.insert(subject.key(), found);
            }
        });
    };
    const bool anyLive = std::ranges::any_of(subjects, [](const Subject &subject) {
        return subject.source().kind == Source::Kind::Service;
    });
    const Result<void> read = anyLive ? readFrom(m_file) : Result<void>();
    (void)readFrom(m_memory);
    if (!read && leads.isEmpty())
        return failure(read.error());
    return leads;
}

} // namespace sandscope
