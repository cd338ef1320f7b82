#include "app/connections/discovery.h"

#include "app/connections/pasted.h"
#include "app/connections/signadotcli.h"
#include "app/files/yamltojson.h"
#include "app/providers/registry/registry.h"
#include "app/providers/signadot/provider.h"
#include "models/core/printable.h"
#include "models/core/tr.h"

#include <QDir>

namespace sandscope {
namespace {

QByteArray cliFile(const QProcessEnvironment &environment, const QString &name)
{
    const QString home = environment.value("HOME", environment.value("USERPROFILE"));
    QFile file(home + "/.signadot/" + name);
    return !home.isEmpty() && file.open(QIODevice::ReadOnly) ? file.read(MiB) : QByteArray();
}

/// A provider's settings: each in a variable or, for Signadot, in its CLI's file.
class Configuration
{
public:
    Configuration(const Provider &provider, const QProcessEnvironment &environment)
        : m_provider(provider)
        , m_environment(environment)
    {
        const QByteArray yaml =
            &provider == &signadot::provider() ? cliFile(environment, "config.yaml") : QByteArray();
        const Result<QByteArray> json = yamlToJson(yaml);
        if (!json) {
            m_fault = json.error();
            m_fault->cause.prepend(fileName() + ": ");
        } else if (!json->isEmpty()) {
            (void)json::Value::parse(*json, [this](json::Value root) {
                for (const auto &[key, member] : root.members())
                    m_file.insert(key, member.text());
            });
        }
    }

    QString variable(const QString &key) const { return (m_provider.id() + u'_' + key).toUpper(); }
    QString origin(const QString &key) const { return isSet(key) ? variable(key) : fileName(); }

    QString value(const QString &key) const
    {
        return isSet(key) ? m_environment.value(variable(key)) : m_file.value(key);
    }

    /// Unless the environment names the address, a damaged file may hide where the key should go.
    std::optional<Error> fault() const { return isSet("api_url") ? std::nullopt : m_fault; }

    /// A connection that lacks only its credential.
    Connection connection(const QString &keyOrigin, const QString &loginOrg = {}) const
    {
        QString org;
        if (m_provider.hasOrganisations())
            org = loginOrg.isEmpty() ? pastedText(value("org")) : loginOrg;
        const Result<QUrl> root = pastedRoot(value("api_url"), m_provider);
        Connection result{.settings = {.id = "found-" + m_provider.id(),
                                       .name = org.isEmpty() ? m_provider.id() : oneLine(org),
                                       .provider = m_provider.id(),
                                       .url = root ? root->toString() : QString(),
                                       .org = org},
                          .kind = Connection::Kind::Found,
                          .keyOrigin = keyOrigin,
                          .problem = fault()};
        if (!root) {
            result.problem = root.error();
            result.problem->cause.prepend(origin("api_url") + ": ");
        } else if (m_provider.hasOrganisations() && org.isEmpty()) {
            result.problem = {Error::Kind::Local,
                              Tr::tr("There is a key, but %1 is not set.").arg(variable("org")),
                              Tr::tr("Set it to the name of your organisation.")};
        }
        return result;
    }

private:
    static QString fileName() { return QStringLiteral("~/.signadot/config.yaml"); }

    bool isSet(const QString &key) const
    {
        return !m_environment.value(variable(key)).trimmed().isEmpty();
    }

    const Provider &m_provider;
    QProcessEnvironment m_environment;
    QHash<QString, QString> m_file;
    std::optional<Error> m_fault;
};

Connection withSecret(Connection connection, Secret::Kind kind, const QString &text)
{
    const Result<QString> key = pastedKey(text);
    if (!key) {
        connection.problem = key.error();
        connection.problem->cause.prepend(connection.keyOrigin + ": ");
    } else if (!connection.problem) {
        connection.credential = std::make_shared<FixedCredential>(Secret{kind, *key});
    }
    return connection;
}

Connection keyringLogin(const Configuration &configuration, const SignadotCli &cli,
                        const CliLogin &login)
{
    Connection connection = configuration.connection(Tr::tr("Signadot CLI login"), login.org);
    if (!login.apiKey.isEmpty()) {
        connection.problem = {Error::Kind::Unauthorized,
                              Tr::tr("The Signadot CLI keeps an API key in its keyring, and does "
                                     "not hand it out."),
                              Tr::tr("Paste the key into a connection, or set SIGNADOT_API_KEY.")};
    } else if (!connection.problem) {
        connection.credential = std::make_shared<CliCredential>(cli, login.expires);
    }
    return connection;
}

std::optional<Connection> fileLogin(const Configuration &configuration,
                                    const QProcessEnvironment &environment, const QDateTime &now)
{
    const QString origin = "~/.signadot/credentials";
    const std::optional<CliLogin> login = CliLogin::fromJson(cliFile(environment, "credentials"));
    if (!login) {
        return configuration.fault() ? std::optional(configuration.connection(origin))
                                     : std::nullopt;
    }
    Connection connection = configuration.connection(origin, login->org);
    if (!login->apiKey.isEmpty())
        return withSecret(connection, Secret::Kind::ApiKey, login->apiKey);
    if (login->expires.isValid() && login->expires <= now) {
        connection.problem = {Error::Kind::Unauthorized,
                              Tr::tr("The Signadot CLI's login has expired."),
                              Tr::tr("Run \"signadot auth login\", then refresh.")};
    }
    return withSecret(connection, Secret::Kind::BearerToken, login->bearerToken);
}

} // namespace

QList<Connection> findKeys(const QProcessEnvironment &environment)
{
    QList<Connection> found;
    for (const Provider *provider : providers()) {
        const Configuration configuration(*provider, environment);
        if (const QString key = configuration.value("api_key"); !key.isEmpty()) {
            found.append(withSecret(configuration.connection(configuration.origin("api_key")),
                                    Secret::Kind::ApiKey, key));
        }
    }
    return found;
}

void findCliLogin(const QProcessEnvironment &environment, Clock &clock, QObject *context,
                  const std::function<void(std::optional<Connection>)> &done)
{
    const Configuration configuration(signadot::provider(), environment);
    const SignadotCli cli(environment, clock);
    const auto conclude = [=](const std::optional<CliLogin> &login) {
        if (login && login->source == u"keyring")
            done(keyringLogin(configuration, cli, *login));
        else
            done(fileLogin(configuration, environment, cli.clock().now()));
    };
    if (!configuration.value("api_key").isEmpty())
        post(context, [done] { done(std::nullopt); });
    else if (cli.isInstalled())
        cli.status(context, conclude);
    else
        post(context, [conclude] { conclude(std::nullopt); });
}

} // namespace sandscope
