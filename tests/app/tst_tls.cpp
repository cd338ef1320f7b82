#include "app/net/proxy.h"
#include "app/net/transport.h"
#include "tests/support/fakeapi.h"
#include "tests/support/fixtures.h"
#include "tests/support/isolation.h"
#include "tests/support/manualclock.h"
#include "tests/support/waiting.h"

#include <QProcess>
#include <QSslKey>
#include <QSslServer>

using namespace sandscope;
using namespace sandscope::test;

namespace {

/// Writes NAME.key and NAME.pem.
bool certify(const QString &name, const QStringList &arguments)
{
    QProcess openssl;
    openssl.setWorkingDirectory(QDir::homePath());
    openssl.start(SANDSCOPE_OPENSSL, QStringList{"req", "-x509", "-newkey", "ec", "-pkeyopt",
                                                 "ec_paramgen_curve:P-256", "-nodes", "-keyout",
                                                 name + ".key", "-out", name + ".pem"}
                                         + arguments);
    return openssl.waitForFinished() && openssl.exitCode() == 0;
}

bool certifyServer(const QString &name, const QString &host)
{
    return certify(name, {"-subj", "/CN=" + name, "-CA", "ca.pem", "-CAkey", "ca.key", "-addext",
                          "subjectAltName=" + host, "-addext", "basicConstraints=CA:FALSE"});
}

std::unique_ptr<QTcpServer> tlsListener(const QString &name)
{
    QSslConfiguration configuration;
    configuration.setLocalCertificate(QSslCertificate(readFile(inHome(name + ".pem"))));
    configuration.setPrivateKey(QSslKey(readFile(inHome(name + ".key")), QSsl::Ec));
    configuration.setPeerVerifyMode(QSslSocket::VerifyNone);
    auto server = std::make_unique<QSslServer>();
    server->setSslConfiguration(configuration);
    return server;
}

/// From "name=value" pairs with semicolons between them.
QProcessEnvironment environmentOf(const QString &variables)
{
    QProcessEnvironment environment;
    for (const QString &pair : variables.split(u';', Qt::SkipEmptyParts))
        environment.insert(pair.section(u'=', 0, 0), pair.section(u'=', 1));
    return environment;
}

/// What went wrong with a request, if anything did.
QString fault(const QString &address, const QString &caFile, const QString &variables = {})
{
    ManualClock clock;
    const Route route{"GET", "/sandbox"};
    const auto transport = std::make_shared<Transport>(
        Transport::Options{QUrl(address), {route}, caFile, {}, environmentOf(variables)}, clock);
    return messageOf(await<Response>(std::bind_front(
        &Transport::send, transport, Request{.route = route, .headers = {{"Key", "canary"}}})));
}

/// A real tinyproxy on loopback.
class Proxy
{
public:
    explicit Proxy(const QByteArray &settings = {})
    {
        QTcpServer finder;
        finder.listen(QHostAddress::LocalHost);
        m_port = finder.serverPort();
        finder.close();
        writeFile(inHome("proxy.conf"),
                  "Listen 127.0.0.1\nPort " + QByteArray::number(m_port) + '\n' + settings);
        m_process.setProcessChannelMode(QProcess::MergedChannels);
        m_process.start(SANDSCOPE_TINYPROXY, {"-d", "-c", inHome("proxy.conf")});
        if (!waitFor([this] { return log().contains(u"Accepting connections"); }))
            qFatal("tinyproxy did not start: %s", qPrintable(log()));
    }
    ~Proxy() { stop(); }
    Q_DISABLE_COPY_MOVE(Proxy)

    QString address() const { return "127.0.0.1:" + QString::number(m_port); }
    QString log() { return m_log += QString::fromUtf8(m_process.readAll()); }

    void stop()
    {
        m_process.kill();
        m_process.waitForFinished();
    }

private:
    QProcess m_process;
    QString m_log;
    quint16 m_port = 0;
};

} // namespace

class TlsTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { isolate(); }

private slots:
    void initTestCase()
    {
        QVERIFY(certify("ca", {"-subj", "/CN=Test CA"}));
        QVERIFY(certifyServer("right", "IP:127.0.0.1"));
        QVERIFY(certifyServer("wrong", "DNS:other.example"));
    }

    void anUnknownIssuerIsNamedWithTheFix()
    {
        const FakeApi api(m_clock, tlsListener("right"));
        const QString message = fault(api.address(), {});
        VERIFY_HAS(message, "issued by \"Test CA\", which this computer does not trust");
        VERIFY_HAS(message, "SANDSCOPE_CA_FILE");
        QVERIFY(api.requests.isEmpty());
    }

    void aCaFileIsTrusted()
    {
        const FakeApi api(m_clock, tlsListener("right"));
        writeFile(inHome("ca.der"), QSslCertificate(readFile(inHome("ca.pem"))).toDer());
        QCOMPARE(fault(api.address(), inHome("ca.pem")), "");
        QCOMPARE(fault(api.address(), inHome("ca.der")), "");
        QCOMPARE(fault(api.address(), {}, "SANDSCOPE_CA_FILE=" + inHome("ca.pem")), "");
        VERIFY_HAS(fault(api.address(), inHome("ca.key")), "holds no certificate");
        VERIFY_HAS(fault(api.address(), inHome("none")), "No such file");
        QCOMPARE(api.requests.size(), 3);
    }

    void theVariablesOfOpenSslAreTrusted()
    {
        const FakeApi api(m_clock, tlsListener("right"));
        QVERIFY(QDir::home().mkpath("authorities"));
        writeFile(inHome("authorities/0a1b2c3d.0"), readFile(inHome("ca.pem")));
        QCOMPARE(fault(api.address(), {}, "SSL_CERT_FILE=" + inHome("ca.pem")), "");
        QCOMPARE(fault(api.address(), {},
                       "SSL_CERT_DIR=" + inHome("none") + u':' + inHome("authorities")),
                 "");
        VERIFY_HAS(fault(api.address(), {}, "SSL_CERT_FILE=" + inHome("none")), "does not trust");
    }

    void aWrongHostNameIsRefusedDespiteTheCa()
    {
        const FakeApi api(m_clock, tlsListener("wrong"));
        VERIFY_HAS(fault(api.address(), inHome("ca.pem")), "is for another host name");
        QVERIFY(api.requests.isEmpty());
    }

    void aProxyCarriesTheRequestUnlessTheHostIsExempt()
    {
        const FakeApi api(m_clock, tlsListener("right"));
        Proxy proxy;
        const QString variable = "HTTPS_PROXY=" + proxy.address();
        QCOMPARE(fault(api.address(), inHome("ca.pem"), variable), "");
        QVERIFY(waitFor([&] { return proxy.log().contains(u"CONNECT 127.0.0.1:"); }));

        proxy.stop();
        VERIFY_HAS(fault(api.address(), inHome("ca.pem"), variable), "Check HTTPS_PROXY");
        QCOMPARE(fault(api.address(), inHome("ca.pem"), variable + ";NO_PROXY=127.0.0.1"), "");
    }

    void aProxyMayAskForALogin()
    {
        const FakeApi api(m_clock, tlsListener("right"));
        const Proxy proxy("BasicAuth me word\n");
        VERIFY_HAS(fault(api.address(), inHome("ca.pem"), "https_proxy=" + proxy.address()),
                   "asks for a login");
        QCOMPARE(fault(api.address(), inHome("ca.pem"), "https_proxy=me:word@" + proxy.address()),
                 "");
    }

    void theVariablesReadAsInCurl_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("variables");
        QTest::addColumn<QString>("proxy");
        const auto row = [](const char *url, const char *variables, const char *proxy) {
            QTest::addRow("%s %s", url, variables) << url << variables << proxy;
        };
        row("https://api.corp.example", "", "all");
        row("https://api.corp.example", "HTTPS_PROXY=upper", "upper");
        row("https://api.corp.example", "HTTPS_PROXY=upper;https_proxy=socks5h://lower", "lower");
        row("https://api.corp.example", "NO_PROXY=*", "");
        row("https://api.corp.example", "NO_PROXY=corp.example", "");
        row("https://api.corp.example", "no_proxy=a, .CORP.example", "");
        row("https://corp.example", "NO_PROXY=.corp.example", "");
        row("https://notcorp.example", "NO_PROXY=corp.example", "all");
        row("https://192.0.2.7", "NO_PROXY=192.0.2.0/24", "");
        row("https://192.0.2.7", "NO_PROXY=2.7,198.51.100.0/24", "all");
        row("https://[2001:db8::1]", "NO_PROXY=2001:db8::1", "");
        row("http://localhost", "http_proxy=plain", "");
        row("https://api.corp.example", "HTTPS_PROXY=ftp://p", "refused");
    }

    void theVariablesReadAsInCurl()
    {
        QFETCH(QString, url);
        QFETCH(QString, variables);
        const auto choice = chooseProxy(QUrl(url), environmentOf("ALL_PROXY=all:1;" + variables));
        QTEST(choice ? choice->url.host() : QString("refused"), "proxy");
    }

private:
    ManualClock m_clock;
};

QTEST_GUILESS_MAIN(TlsTest)
#include "tst_tls.moc"
