#include "app/services/history/database.h"

#include "models/core/tr.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>
#include <QSqlError>
#include <QUuid>

namespace sandscope {
namespace {

constexpr int LockMilliseconds = 5000;

// SQLite's result codes.
constexpr int SqliteError = 1;
constexpr int SqliteBusy = 5;
constexpr int SqliteCorrupt = 11;
constexpr int SqliteNotADatabase = 26;

// Times are milliseconds since 1970. docs/history.md describes the columns.
constexpr QStringView Schema = uR"(
    CREATE TABLE lists (
        id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, source TEXT NOT NULL,
        connection_id TEXT, connection TEXT, first_seen INTEGER, last_seen INTEGER,
        next_by INTEGER, recorder TEXT, revision INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE sandboxes (
        list INTEGER NOT NULL, key TEXT NOT NULL, name TEXT, sighting TEXT,
        PRIMARY KEY (list, key));
    CREATE TABLE changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT, list INTEGER NOT NULL, kind TEXT NOT NULL,
        time INTEGER NOT NULL, ended INTEGER, key TEXT, name TEXT, part TEXT, topic TEXT,
        detail TEXT, old_value TEXT, new_value TEXT, old_health TEXT, new_health TEXT,
        during_gap INTEGER, repeats INTEGER NOT NULL DEFAULT 0);
    CREATE INDEX changes_by_time ON changes (time);
    CREATE INDEX changes_by_key ON changes (key);
    CREATE INDEX changes_by_end ON changes (ended) WHERE ended IS NOT NULL)";

/// SQLite gives its journal the permissions of the file.
void createPrivately(const QString &path)
{
    constexpr QFile::Permissions Owner = QFile::ReadOwner | QFile::WriteOwner;
    const QString folder = QFileInfo(path).path();
    QDir().mkpath(folder);
    QFile::setPermissions(folder, Owner | QFile::ExeOwner);
    // This fails when the file is there already. SQLite reports any other failure.
    (void)QFile(path).open(QIODevice::NewOnly, Owner);
    QFile::setPermissions(path, Owner);
}

} // namespace

Database::Database(QString path)
    : m_path(std::move(path))
    , m_name(QUuid::createUuid().toString())
{}

Database::~Database()
{
    close();
}

Result<void> Database::read(const std::function<void()> &work)
{
    if (m_path.isEmpty() ? !m_connection : !QFile::exists(m_path))
        return {};
    return transact("BEGIN", [&] {
        if (checkFormat())
            work();
    });
}

Result<void> Database::write(const std::function<void()> &work)
{
    if (!m_path.isEmpty() && (!m_connection || !QFile::exists(m_path))) {
        close();
        createPrivately(m_path);
    }
    return transact("BEGIN IMMEDIATE", [&] {
        if (!checkFormat()) {
            for (const QStringView statement : Schema.split(u';'))
                run(statement.toString());
            run(QString("PRAGMA user_version = %1").arg(FormatVersion));
        }
        work();
    });
}

std::optional<QString> Database::setAside()
{
    // Another copy may have found the same fault, and begun a new file already.
    QLockFile lock(m_path + ".lock");
    if (!lock.tryLock(LockMilliseconds))
        return std::nullopt;
    const Result<void> checked = read([this] {
        run("SELECT 1 FROM lists, sandboxes, changes LIMIT 0");
        if (value("PRAGMA integrity_check(1)") != QString("ok"))
            fail(Error::Kind::Malformed, {});
    });
    QString aside =
        m_path + QDateTime::currentDateTimeUtc().toString(u".'aside'-yyyyMMdd-HHmmsszzz");
    if (checked || checked.error().kind != Error::Kind::Malformed || !QFile::rename(m_path, aside))
        return std::nullopt;
    return aside;
}

void Database::run(const QString &sql, const QVariantList &values,
                   const std::function<void(const QSqlQuery &)> &eachRow)
{
    if (m_error || !m_connection)
        return;
    const auto [found, isNew] = m_prepared.try_emplace(sql, *m_connection);
    QSqlQuery &query = found->second;
    query.setForwardOnly(true);
    if (!isNew || query.prepare(sql)) {
        for (int i = 0; i < values.size(); ++i)
            query.bindValue(i, values.at(i));
        query.exec();
    }
    while (eachRow && query.next())
        eachRow(query);
    if (query.lastError().isValid())
        fail(query.lastError());
    query.finish();
}

QVariant Database::value(const QString &sql, const QVariantList &values)
{
    QVariant found;
    run(sql, values, [&found](const QSqlQuery &row) { found = row.value(0); });
    return found;
}

void Database::fail(Error::Kind kind, const QString &why)
{
    if (!m_error) {
        m_error = {
            kind,
            Tr::tr("The history in %1 cannot be used: %2.")
                .arg(m_path.isEmpty() ? Tr::tr("memory") : QDir::toNativeSeparators(m_path), why)};
    }
}

void Database::fail(const QSqlError &error)
{
    const int code = error.nativeErrorCode().toInt() & 0xff;
    m_wasLocked = code == SqliteBusy;
    // Our statements are sound, so a plain error means that a table is not as it should be.
    if (code == SqliteError || code == SqliteCorrupt || code == SqliteNotADatabase)
        fail(Error::Kind::Malformed, Tr::tr("it is damaged"));
    else
        fail(Error::Kind::Local, error.databaseText());
}

Result<void> Database::transact(const QString &begin, const std::function<void()> &work)
{
    if (!m_connection)
        open();
    run(begin);
    if (!m_error)
        work();
    run("COMMIT");
    if (!m_error) {
        if (std::exchange(m_wasLocked, false))
            close();
        return {};
    }
    const Error error = *m_error;
    close();
    return failure(error);
}

void Database::open()
{
    m_connection = QSqlDatabase::addDatabase("QSQLITE", m_name);
    m_connection->setDatabaseName(m_path.isEmpty() ? QString(":memory:") : m_path);
    // While someone holds the file, polls must not queue up behind one long wait each.
    m_connection->setConnectOptions(
        QString("QSQLITE_BUSY_TIMEOUT=%1").arg(m_wasLocked ? 100 : LockMilliseconds));
    if (!m_connection->open())
        fail(Error::Kind::Local, m_connection->lastError().databaseText());
    // What is deleted is overwritten, and gives its room back.
    run("PRAGMA secure_delete = ON");
    if (QFileInfo(m_path).size() == 0)
        run("PRAGMA auto_vacuum = FULL");
}

// Closing rolls back whatever was begun.
void Database::close()
{
    m_prepared.clear();
    m_error.reset();
    m_connection.reset();
    QSqlDatabase::removeDatabase(m_name);
}

bool Database::checkFormat()
{
    const int version = value("PRAGMA user_version").toInt();
    if (version > FormatVersion)
        fail(Error::Kind::Malformed,
             Tr::tr("a newer Sandscope wrote it, in format %1").arg(version));
    else if (version < 1 && value("SELECT count(*) FROM sqlite_master").toInt() > 0)
        fail(Error::Kind::Malformed, Tr::tr("it is damaged"));
    return version == FormatVersion;
}

} // namespace sandscope
