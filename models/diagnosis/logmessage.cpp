#include "models/diagnosis/logmessage.h"

#include "models/core/json.h"
#include "models/core/text.h"

#include <QJsonObject>
#include <QRegularExpression>

#include <optional>

namespace sandscope {
namespace {

using Level = LogMessage::Level;

/// Levels come first in a line, and patterns need not read a line of 64 KiB.
constexpr qsizetype LongestPlainLine = 2000;

Level levelNamed(const QString &word)
{
    static const QRegularExpression levels(
        R"(^(?:(f|fata|fatal|ftl|panic|emerg|emergency|60)|(e|err|erro|error|severe|fail|crit)"
        R"(|critical|alert|50)|(w|warn|warning|wrn|40))$)",
        QRegularExpression::CaseInsensitiveOption);
    switch (levels.match(word).lastCapturedIndex()) {
    case 1:
        return Level::Fatal;
    case 2:
        return Level::Error;
    case 3:
        return Level::Warning;
    default:
        return word.isEmpty() ? Level::None : Level::Info;
    }
}

/// The first of `keys` that holds text or a number, or an object with a message.
QString field(const QJsonObject &object, std::initializer_list<QStringView> keys)
{
    for (const QStringView key : keys) {
        const QJsonValue value = object[key];
        const QString text = (value.isObject() ? value[u"message"] : value).toVariant().toString();
        if (!text.isEmpty())
            return text;
    }
    return {};
}

std::optional<LogMessage> parseJson(QStringView line)
{
    const QJsonObject object =
        line.startsWith(u'{') ? json::parse(line.toUtf8()).toObject() : QJsonObject();
    if (object.isEmpty())
        return std::nullopt;
    const QString error = field(object, {u"error", u"err", u"error.message", u"reason"});
    const QString said = field(object, {u"msg", u"message", u"Message", u"event", u"@m", u"@mt"});
    return LogMessage{
        .level = levelNamed(field(object, {u"level", u"severity", u"levelname", u"lvl",
                                           u"log.level", u"LogLevel", u"@l"})),
        .text = said.contains(error) ? said : joined({said, error.section(u'\n', 0, 0)}, ": "),
        .trace = field(object, {u"stack_trace", u"exc_info", u"exception", u"Exception", u"@x",
                                u"error.stack_trace", u"stack"})};
}

std::optional<LogMessage> parseLogfmt(const QString &line)
{
    static const QRegularExpression pair(
        R"re((?:^| )(level|lvl|msg|message|err|error)=(?|"((?:[^"\\]|\\.)*+)"|(\S*)))re");
    QHash<QString, QString> fields;
    for (const QRegularExpressionMatch &match : pair.globalMatch(line))
        fields.insert(match.captured(1).left(1), match.captured(2).replace("\\\"", "\""));
    if (!fields.contains("l"))
        return std::nullopt;
    const QString text = joined({fields.value("m"), fields.value("e")}, ": ");
    return LogMessage{levelNamed(fields.value("l")), text.isEmpty() ? line : text};
}

LogMessage parsePlain(const QString &line)
{
    static const QRegularExpression time(
        R"(^\[?(?:\d{4}[-/]\d\d[-/]\d\d[ T])?\d\d:\d\d:\d\d[\d.,:+Z-]*\]? +)");
    static const QRegularExpression level(
        R"(^(?|([IWEF])\d{4} [\d:.]+ +\d+ \S+\])" // klog
        R"(|(?:PHP )?(?i:(fatal|error|crit|fail|warn|warning|info|dbug|debug))(?: error)?[:\t])"
        R"(|.{0,80}?(?:\[(?i:(fatal|emerg|crit|critical|error|warn|warning|notice|info|debug)) *\])"
        R"(|(?<![\w./=-])(FATAL|FATA|FTL|PANIC|CRITICAL|SEVERE|ERROR|ERRO|ERR|WARNING|WARN|WRN)"
        R"(|NOTICE|INFO|INF|LOG|DEBUG|DBG|TRACE)(?![\w./=-])(?: ERROR)?(?:\[\d+\])?))[\]:|\s-]*)");
    const QString rest = QString(line).remove(time);
    if (rest.startsWith(u"An error occurred (")) // the AWS CLI
        return {Level::Error, rest};
    const QRegularExpressionMatch match = level.match(rest);
    if (!match.hasMatch())
        return {.text = rest};
    const QString word = match.captured(match.lastCapturedIndex());
    return {levelNamed(word), rest.sliced(match.capturedEnd())};
}

} // namespace

LogMessage parseLogMessage(QStringView line)
{
    line = line.trimmed();
    if (const std::optional<LogMessage> message = parseJson(line))
        return *message;
    const QString head = line.left(LongestPlainLine).toString();
    const std::optional<LogMessage> message = parseLogfmt(head);
    return message ? *message : parsePlain(head);
}

} // namespace sandscope
