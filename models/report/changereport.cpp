#include "models/report/changereport.h"

#include "models/core/displaywidth.h"
#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/times.h"
#include "models/core/tr.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace sandscope {
namespace {

QJsonObject changeJson(const Change &change)
{
    QJsonObject json{{"time", isoTime(change.time)}, {"connection", oneLine(change.connection)},
                     {"name", change.name},          {"kind", changeKindId(change.kind)},
                     {"part", change.part},          {"text", oneLine(change.text())}};
    if (change.after)
        json.insert(u"health", healthId(*change.after));
    if (change.end.isValid())
        json.insert(u"until", isoTime(change.end));
    return json;
}

} // namespace

QString changeJsonLine(const Change &change)
{
    return QString::fromUtf8(QJsonDocument(changeJson(change)).toJson(QJsonDocument::Compact))
           + u'\n';
}

QJsonArray changesJson(const QList<Change> &changes)
{
    QJsonArray json;
    for (const Change &change : changes)
        json.append(changeJson(change));
    return json;
}

Table changesTable(const QList<Change> &changes)
{
    Table table{.header = {"time", "connection", "name", "kind", "part", "text"}};
    for (const Change &change : changes) {
        table.rows.append({isoTime(change.time), change.connection, change.name,
                           changeKindId(change.kind), change.part, change.text()});
    }
    return table;
}

QString changeLine(const Change &change)
{
    return oneLine(joined({exactTime(change.time), change.connection, change.name, change.text()},
                          "  "))
           + u'\n';
}

QString changesText(const QList<Change> &changes)
{
    QList<QStringList> rows{
        {Tr::tr("TIME"), Tr::tr("CONNECTION"), Tr::tr("NAME"), Tr::tr("CHANGE")}};
    for (const Change &change : changes) {
        rows.append({exactTime(change.time), oneLine(change.connection),
                     change.name.isEmpty() ? QString("-") : oneLine(change.name),
                     oneLine(change.text())});
    }
    std::array<qsizetype, 3> widths{};
    for (const QStringList &row : std::as_const(rows)) {
        for (size_t column = 0; column < widths.size(); ++column)
            widths.at(column) = std::clamp<qsizetype>(displayWidth(row.at(qsizetype(column))),
                                                      widths.at(column), 64);
    }
    QString text;
    for (const QStringList &row : std::as_const(rows)) {
        for (size_t column = 0; column < widths.size(); ++column)
            text += padded(row.at(qsizetype(column)), widths.at(column)) + "  ";
        text += row.last() + u'\n';
    }
    return text;
}

} // namespace sandscope
