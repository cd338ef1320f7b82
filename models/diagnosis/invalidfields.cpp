#include "models/diagnosis/invalidfields.h"

#include "models/core/json.h"
#include "models/core/tr.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>

namespace sandscope {
namespace {

/// How many lines Zod's list of issues may take.
constexpr qsizetype LongestList = 400;

std::optional<InvalidFields> invalid(const QString &message, const QStringList &fields,
                                     qsizetype end)
{
    if (fields.isEmpty())
        return std::nullopt;
    return InvalidFields{message.simplified(), Tr::tr("Invalid %1").arg(fields.join(u"; ")), end};
}

/// Each field has a line, and its fault is indented under it.
std::optional<InvalidFields> readPydantic(const Lines &lines, qsizetype at)
{
    QString message = lines.at(at).toString();
    QStringList fields;
    for (++at; lines.value(at + 1).startsWith(u"  ") && lines.value(at + 1).contains(u"type=");) {
        const QString field = lines.at(at).toString();
        // The brackets repeat the input, which holds the other settings.
        const QString fault =
            lines.at(at + 1).toString().section(" [type=", 0, 0).section(" (type=", 0, 0).trimmed();
        fields.append(field + ": " + fault);
        message += u' ' + field + u' ' + fault;
        ++at;
        while (lines.value(at).startsWith(u"  "))
            ++at;
    }
    return invalid(message, fields, at);
}

std::optional<InvalidFields> readZod(const Lines &lines, qsizetype at)
{
    QString list = "[";
    qsizetype end = at + 1;
    for (; end < std::min(lines.size(), at + LongestList) && lines.at(end).startsWith(u"  "); ++end)
        list += lines.at(end);
    list += u']';
    QStringList fields;
    const QJsonArray issues = json::parse(list.toUtf8()).toArray();
    for (const auto &entry : issues) {
        const QJsonObject issue = entry.toObject();
        const QString path = issue[u"path"].toVariant().toStringList().join(u'.');
        fields.append(path + ": " + issue[u"message"].toString());
    }
    return invalid(lines.at(at).chopped(1).toString() + list, fields, end);
}

} // namespace

std::optional<InvalidFields> readInvalidFields(const Lines &lines, qsizetype at)
{
    const QStringView line = lines.value(at);
    if (line.endsWith(u"ZodError: ["))
        return readZod(lines, at);
    return line.contains(u" validation error") ? readPydantic(lines, at) : std::nullopt;
}

} // namespace sandscope
