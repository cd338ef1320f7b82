#include "app/net/proxy.h"

#include "app/net/route.h"
#include "models/core/tr.h"

#include <QHostAddress>
#include <QRegularExpression>

#include <algorithm>

namespace sandscope {
namespace {

QString variable(const QProcessEnvironment &environment, const QString &name)
{
    const QString lower = environment.value(name).trimmed();
    return lower.isEmpty() ? environment.value(name.toUpper()).trimmed() : lower;
}

bool covers(QString pattern, const QString &host)
{
    if (const QHostAddress address(host); !address.isNull()) {
        pattern.remove(u'[').remove(u']');
        return pattern.contains(u'/') ? address.isInSubnet(QHostAddress::parseSubnet(pattern))
                                      : address == QHostAddress(pattern);
    }
    static const QRegularExpression outerDots(R"(\A\*?\.|\.\z)");
    const QString domain = pattern.remove(outerDots).toLower();
    const QString name = QString(host).remove(outerDots);
    return name == domain || name.endsWith(u'.' + domain);
}

bool isExempt(const QString &host, const QString &noProxy)
{
    static const QRegularExpression separators(R"([,\s]+)");
    return noProxy == u"*"
           || std::ranges::any_of(noProxy.split(separators, Qt::SkipEmptyParts),
                                  [&](const QString &pattern) { return covers(pattern, host); });
}

} // namespace

Result<ProxyChoice> chooseProxy(const QUrl &target, const QProcessEnvironment &environment)
{
    if (target.scheme() != u"https" || isExempt(target.host(), variable(environment, "no_proxy")))
        return ProxyChoice();
    QString named = variable(environment, "https_proxy");
    if (named.isEmpty())
        named = variable(environment, "all_proxy");
    if (named.isEmpty())
        return ProxyChoice{isLoopback(target) ? ProxyChoice::Kind::Direct
                                              : ProxyChoice::Kind::System};

    const QUrl url(named.contains(u"://") ? named : "http://" + named);
    if (url.host().isEmpty() || !(url.scheme() == u"http" || url.scheme().startsWith(u"socks5"))) {
        return failure(Error::Kind::Local,
                       Tr::tr("HTTPS_PROXY or ALL_PROXY does not name a proxy that can be used."),
                       Tr::tr("Set it to http://host:port or socks5://host:port."));
    }
    return ProxyChoice{ProxyChoice::Kind::Named, url};
}

} // namespace sandscope
