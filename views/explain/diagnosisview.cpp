#include "views/explain/diagnosisview.h"

#include "models/core/text.h"
#include "views/common/markup.h"
#include "views/common/theme.h"
#include "views/explain/hoppixmap.h"

#include <QAbstractTextDocumentLayout>
#include <QFontDatabase>
#include <QtMath>

namespace sandscope {
namespace {

constexpr qsizetype LongestQuotation = 400;
constexpr qsizetype LongestHeadline = 300;
constexpr int BoxPadding = 4;

QString sourceTitle(Evidence::Source source)
{
    const QStringList titles{
        DiagnosisView::tr("Status"),  DiagnosisView::tr("Changes"), DiagnosisView::tr("Log"),
        DiagnosisView::tr("Check"),   DiagnosisView::tr("Job"),     DiagnosisView::tr("Devbox"),
        DiagnosisView::tr("Cluster"), DiagnosisView::tr("Context"), DiagnosisView::tr("Probe")};
    return titles.value(int(source));
}

QString code(const QString &text)
{
    static const QString family = QFontDatabase::systemFont(QFontDatabase::FixedFont).family();
    return "<span style='white-space:pre-wrap;font-family:\"" + family + "\"'>"
           + Markup::escaped(text) + "</span>";
}

QString paragraph(const QString &html)
{
    return html.isEmpty() ? html : "<p style='margin-top:8px;margin-bottom:0'>" + html + "</p>";
}

/// Takes the finding that the cause stands for out of `findings`, so that it is not said twice.
std::optional<Finding> takeSymptom(const std::optional<Cause> &cause, QList<Finding> &findings)
{
    auto same = std::ranges::find(findings, cause.value_or(Cause()).id, &Finding::id);
    if (same == findings.end())
        same = std::ranges::find_if(findings, &Finding::isProblem);
    if (same == findings.end())
        return std::nullopt;
    return findings.takeAt(same - findings.begin());
}

} // namespace

DiagnosisView::DiagnosisView()
    : SheetView(tr("Findings"))
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &QWidget::updateGeometry);
}

void DiagnosisView::setSubject(const Subject &subject, const QList<Detail> &evidence)
{
    if (std::exchange(m_key, subject.key()) != subject.key())
        m_unfolded = false;
    m_diagnosis = subject && subject.entry->diagnosis ? *subject.entry->diagnosis : Diagnosis();
    QList<Finding> findings = subject ? subject.entry->findings : QList<Finding>();
    m_symptom = takeSymptom(m_diagnosis.cause, findings);
    m_lead = m_diagnosis.cause;
    // That others share the symptom means nothing once the cause is known.
    findings.removeIf(
        [this](const Finding &any) { return m_lead && any.id() == u"shared-reason"; });
    if (!m_lead && m_symptom)
        m_lead = {
            .text = m_symptom->text(), .partKey = m_symptom->partKey, .next = m_symptom->next()};
    if (m_symptom && !evidence.contains(m_symptom->proof()))
        m_symptom.reset();

    setAccessibleDescription(hopsText(m_diagnosis.hops));
    setContent({.identity = m_key,
                .findingsTitle = tr("Also"),
                .findings = findings,
                .ownPartKey = subject.partKey,
                .evidence = evidence});
}

void DiagnosisView::setReading(bool reading)
{
    if (std::exchange(m_reading, reading) != reading)
        rewrite();
}

void DiagnosisView::setRoom(int room, int most)
{
    m_room = room;
    m_most = most;
    updateFolding();
    updateGeometry();
}

QSize DiagnosisView::sizeHint() const
{
    const int room = m_unfolded ? m_most : m_room;
    const int height = std::min(qCeil(document()->size().height()), room);
    return minimumSizeHint().expandedTo({0, height});
}

QSize DiagnosisView::minimumSizeHint() const
{
    return {1, 2 * fontMetrics().height() + 4};
}

QVariant DiagnosisView::loadResource(int type, const QUrl &name)
{
    if (name.scheme() != u"hop")
        return SheetView::loadResource(type, name);
    const int index = name.path().section(u'/', 0, 0).toInt();
    return hopPixmap(m_diagnosis.hops.value(index), index + 1 == m_diagnosis.hops.size(), *this);
}

void DiagnosisView::updateFolding()
{
    bool folded = false;
    if (m_room < m_most && !m_unfolded) {
        // As a child of this view, it gets its images from loadResource().
        QTextDocument whole(this);
        whole.setDefaultFont(font());
        whole.setDocumentMargin(document()->documentMargin());
        whole.setHtml(text(false));
        whole.setTextWidth(width());
        folded = whole.size().height() > m_room;
    }
    if (std::exchange(m_folded, folded) != folded)
        rewrite();
}

QString DiagnosisView::html() const
{
    return m_key.isEmpty() ? QString() : text(m_folded);
}

QString DiagnosisView::text(bool folded) const
{
    const Markup markup(*this);
    const QString lead = headline(markup) + chain();
    if (!folded)
        return lead + quotations(markup, -1) + advice(markup) + gaps(markup) + SheetView::html();
    const QString next = Markup::escaped(m_lead.value_or(Cause()).next);
    return lead + quotations(markup, 1)
           + paragraph(joined({next, markup.action("unfold:", tr("Show all"))}, " "));
}

QString DiagnosisView::headline(const Markup &markup) const
{
    QString words = Markup::escaped(m_lead ? clipped(m_lead->text, LongestHeadline)
                                           : tr("No rule found anything wrong."));
    if (m_lead && !m_lead->partKey.isEmpty())
        words = markup.quietLink("part:", words, tr("Select the row"));
    const QString label = tr("Rule-based");
    return Markup::table(
        QString("<tr><td style='font-size:%1pt;font-weight:bold'>").arg(font().pointSizeF() * 1.15)
        + words + lastCell(label) + markup.muted(label) + "</td></tr>");
}

QString DiagnosisView::chain() const
{
    QStringList images;
    // The address changes with the hop, or a chain of the same length would not be drawn anew.
    for (const Hop &hop : m_diagnosis.hops) {
        images << QString("<img src='hop:%1/%2' style='vertical-align:top'>")
                      .arg(images.size())
                      .arg(qHashMulti(0, hop.title, int(hop.state)));
    }
    return paragraph(images.join(QString()));
}

QString DiagnosisView::quotations(const Markup &markup, qsizetype most) const
{
    const QList<Evidence> shown = m_diagnosis.evidence.mid(0, most);
    QString widest;
    for (const Evidence &line : shown) {
        if (const QString source = sourceTitle(line.source); source.size() > widest.size())
            widest = source;
    }
    QString rows;
    for (qsizetype i = 0; i < shown.size(); ++i) {
        const QString target = "quotation:" + QString::number(i);
        const QString source = sourceTitle(shown.at(i).source);
        rows += QString("<tr><td width=%1 style='white-space:nowrap'>")
                    .arg(fontMetrics().horizontalAdvance("E0") + 2 * BoxPadding + 4)
                + markup.muted(evidenceId(i)) + "</td><td>"
                + code(clipped(shown.at(i).text, LongestQuotation)) + lastCell(widest)
                + markup.action(target, source) + "</td></tr>";
    }
    return box(rows);
}

QString DiagnosisView::advice(const Markup &markup) const
{
    const Cause lead = m_lead.value_or(Cause());
    QString rows;
    for (qsizetype i = 0; i < lead.commands.size(); ++i) {
        rows += "<tr><td>" + code(lead.commands.at(i)) + lastCell(tr("Copy"))
                + markup.action("command:" + QString::number(i), tr("Copy")) + "</td></tr>";
    }
    // A quotation leads to its tab by itself.
    const bool quotesMore = std::ranges::any_of(m_diagnosis.evidence, [](const Evidence &line) {
        return line.source != Evidence::Source::Status;
    });
    const QString proof = m_symptom && !quotesMore
                              ? markup.action("proof:", evidenceTitle(m_symptom->proof()))
                              : QString();
    return paragraph(joined({Markup::escaped(lead.next), proof}, " ")) + box(rows);
}

QString DiagnosisView::gaps(const Markup &markup) const
{
    QStringList lines;
    if (m_reading) {
        lines << tr("Reading the evidence…");
    } else if (m_lead && !m_diagnosis.cause) {
        lines << (m_diagnosis.depth == Diagnosis::Depth::Full
                      ? tr("Nothing that was read shows a cause.")
                      : tr("No cause is known so far."));
    }
    for (const UnreadEvidence &unread : m_diagnosis.unread)
        lines << tr("%1 not read: %2").arg(sourceTitle(unread.source), unread.text);
    return lines.isEmpty() ? QString()
                           : paragraph(markup.muted(Markup::escaped(lines.join(u'\n'))));
}

// Left to itself, a table would share its spare width among all columns.
QString DiagnosisView::lastCell(const QString &words) const
{
    return QString("</td><td align=right width=%1 style='white-space:nowrap'>")
        .arg(fontMetrics().horizontalAdvance(words) + 6 * BoxPadding);
}

QString DiagnosisView::box(const QString &rows) const
{
    if (rows.isEmpty())
        return {};
    const QColor shade =
        blend(palette().color(QPalette::Base), palette().color(QPalette::Text), 0.05F);
    return "<table width=100% cellspacing=0 cellpadding=" + QString::number(BoxPadding)
           + " style='margin-top:8px' bgcolor=" + shade.name() + u'>' + rows + "</table>";
}

void DiagnosisView::follow(const QUrl &link)
{
    const QString verb = link.scheme();
    const int index = link.path().toInt();
    const Cause lead = m_lead.value_or(Cause());
    if (verb == u"quotation") {
        emit quotationActivated(m_diagnosis.evidence.value(index));
    } else if (verb == u"command") {
        emit copyRequested(lead.commands.value(index), false);
    } else if (verb == u"part") {
        emit targetActivated(lead.partKey);
    } else if (verb == u"proof" && m_symptom) {
        emit evidenceRequested(*m_symptom);
    } else if (verb == u"unfold") {
        m_unfolded = true;
        updateFolding();
    } else {
        SheetView::follow(link);
    }
}

} // namespace sandscope
