#pragma once

#include "app/providers/credential.h"
#include "models/core/async.h"
#include "models/core/clock.h"

#include <QPointer>
#include <QProcessEnvironment>

// Borrows the login of the Signadot CLI. Nothing here writes or refreshes it: a second program
// that used the refresh token could log the CLI out.
namespace sandscope::signadot {

/// What `signadot auth status -o json` and the credentials file have in common.
struct CliLogin
{
    QString source;
    QString org;
    QString apiKey;
    QString bearerToken;
    QDateTime expires;

    static std::optional<CliLogin> fromJson(const QByteArray &json);
};

QString homeIn(const QProcessEnvironment &environment);

class Cli
{
public:
    Cli(const QProcessEnvironment &environment, Clock &clock);

    bool isInstalled() const { return !m_program.isEmpty(); }
    Clock &clock() const { return m_clock; }

    /// The key and the token in it are shortened, and only tell which kind of login it is.
    void status(QObject *context, const std::function<void(std::optional<CliLogin>)> &done) const;
    void token(QObject *context, const Callback<QString> &done) const;

private:
    /// The output is never logged or shown: it holds tokens.
    void run(const QStringList &arguments, QObject *context,
             const Callback<QByteArray> &done) const;

    QProcessEnvironment m_environment;
    QString m_program;
    Clock &m_clock;
};

/// The token of a login in the CLI's keyring, asked for again when it expires or is refused.
class CliCredential final : public Credential
{
public:
    CliCredential(Cli cli, QDateTime expires);

    void obtain(QObject *context, Callback<Secret> done) override;
    bool discard() override;

private:
    void ask();
    void answer(const Result<Secret> &secret);

    Cli m_cli;
    QString m_token;
    QDateTime m_expires;
    QList<std::pair<QPointer<QObject>, Callback<Secret>>> m_waiting;
    Scope m_asking;
};

} // namespace sandscope::signadot
