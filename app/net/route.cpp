#include "app/net/route.h"

#include "models/core/tr.h"

#include <QHostAddress>

#include <algorithm>

namespace sandscope {
namespace {

constexpr QStringView Placeholder = u"{}";

bool isSafeSegment(const QString &segment)
{
    return !segment.isEmpty() && segment != u"." && segment != u".." && !segment.contains(u'/')
           && !segment.contains(u'\\');
}

QStringList segmentsOf(const QString &path)
{
    return (path.endsWith(u'/') ? path.chopped(1) : path).split(u'/');
}

int portOf(const QUrl &url)
{
    return url.port(url.scheme() == u"https" ? 443 : 80);
}

} // namespace

Result<QString> Route::fill(const QStringList &segments) const
{
    QStringList pieces = path.split(Placeholder.toString());
    Q_ASSERT(pieces.size() == segments.size() + 1);
    for (qsizetype i = 0; i < segments.size(); ++i) {
        if (!isSafeSegment(segments.at(i))) {
            return failure(Error::Kind::Refused,
                           Tr::tr("A name that is empty, is \".\" or \"..\", or holds a slash "
                                  "cannot be part of a request."));
        }
        pieces[i] += QString::fromLatin1(QUrl::toPercentEncoding(segments.at(i)));
    }
    return pieces.join(QString());
}

bool Route::matches(const QString &encodedPath) const
{
    return std::ranges::equal(
        segmentsOf(path), segmentsOf(encodedPath), [](const QString &want, const QString &got) {
            return want == Placeholder ? isSafeSegment(QUrl::fromPercentEncoding(got.toUtf8()))
                                       : want == got;
        });
}

bool isWebScheme(const QUrl &url)
{
    return url.scheme() == u"http" || url.scheme() == u"https";
}

bool isLoopback(const QUrl &url)
{
    return url.host() == u"localhost" || QHostAddress(url.host()).isLoopback();
}

bool haveSameOrigin(const QUrl &left, const QUrl &right)
{
    return left.scheme() == right.scheme() && left.host() == right.host()
           && portOf(left) == portOf(right);
}

} // namespace sandscope
