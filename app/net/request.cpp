#include "app/net/request.h"

#include "models/core/times.h"

using namespace std::chrono_literals;

namespace sandscope {
namespace {

QDateTime parseHttpDate(QByteArray text)
{
    const QString dated = QString::fromLatin1(text.replace("GMT", "+0000"));
    return QDateTime::fromString(dated, Qt::RFC2822Date).toUTC();
}

} // namespace

bool Response::isEventStream() const
{
    return headers.value("content-type").toLower().startsWith("text/event-stream");
}

QDateTime Response::date() const
{
    const QDateTime date = parseHttpDate(headers.value("date"));
    return std::abs(received.daysTo(date)) <= 366 ? date : QDateTime();
}

std::optional<std::chrono::seconds> Response::retryAfter() const
{
    const QByteArray value = headers.value("retry-after");
    bool isNumber = false;
    std::chrono::seconds wait(value.toLongLong(&isNumber));
    if (!isNumber) {
        const QDateTime until = parseHttpDate(value);
        if (!until.isValid())
            return std::nullopt;
        wait = elapsed(date().isValid() ? date() : received, until);
    }
    return std::clamp<std::chrono::seconds>(wait, 0s, 1h);
}

QString encodedQuery(const QList<std::pair<QString, QString>> &pairs)
{
    QStringList items;
    for (const auto &[name, value] : pairs) {
        if (!value.isEmpty())
            items << name + u'=' + QString::fromLatin1(QUrl::toPercentEncoding(value));
    }
    return items.join(u'&');
}

} // namespace sandscope
