#include "views/details/logview.h"

#include "models/core/printable.h"
#include "models/core/times.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QToolButton>

namespace sandscope {

LogView::LogView(const QString &accessibleName, bool hasTimes)
    : m_pane(new TextPane(accessibleName))
    , m_times(new QCheckBox(tr("Times")))
{
    m_pane->useFixedFont();
    m_pane->editor().setMaximumBlockCount(MostLines);
    m_pane->editor().setLineWrapMode(QPlainTextEdit::NoWrap);
    auto *wrap = new QCheckBox(tr("Wrap"));
    auto *save = new QToolButton;
    save->setText(tr("Save…"));
    m_pane->addToBar(wrap);
    m_pane->addToBar(m_times);
    m_pane->addToBar(save);
    m_times->setHidden(!hasTimes);
    connect(wrap, &QCheckBox::toggled, this, [this](bool on) {
        m_pane->editor().setLineWrapMode(on ? QPlainTextEdit::WidgetWidth : QPlainTextEdit::NoWrap);
    });
    connect(m_times, &QCheckBox::toggled, this, &LogView::redraw);
    connect(save, &QToolButton::clicked, this,
            [this] { emit saveRequested(shown(m_lines).join(u'\n') + u'\n'); });

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_banner);
    layout->addWidget(m_pane, 1);
    layout->addWidget(m_footer);
}

void LogView::reset(const QString &placeholder)
{
    m_lines.clear();
    m_received = 0;
    m_manyContainers = false;
    m_banner->clear();
    m_footer->clear();
    setPlaceholder(placeholder);
    m_pane->setText({});
}

void LogView::append(const QList<LogLine> &lines)
{
    if (lines.isEmpty())
        return;
    m_received += lines.size();
    const QList<LogLine> kept = lines.last(std::min(lines.size(), MostLines));
    m_lines += kept;
    m_lines.remove(0, std::max<qsizetype>(m_lines.size() - MostLines, 0));
    const bool another = std::ranges::any_of(
        kept, [this](const LogLine &line) { return line.container != m_lines.at(0).container; });
    if (another && !std::exchange(m_manyContainers, true))
        redraw();
    else
        m_pane->appendLines(shown(kept));

    const QString count = tr("%n line(s)", nullptr, int(m_lines.size()));
    m_footer->setText(m_received > MostLines
                          ? tr("The last %1 only. A log may hold secrets.").arg(count)
                          : tr("%1. A log may hold secrets.").arg(count));
}

void LogView::setPlaceholder(const QString &text)
{
    m_pane->editor().setPlaceholderText(text);
    m_pane->editor().viewport()->update();
}

void LogView::showOnly(const QString &container)
{
    if (std::exchange(m_container, container) != container)
        redraw();
}

QStringList LogView::shown(const QList<LogLine> &lines) const
{
    QStringList texts;
    for (const LogLine &line : lines) {
        if (!m_container.isEmpty() && line.container != m_container)
            continue;
        QString text = line.text;
        if (m_container.isEmpty() && m_manyContainers)
            text.prepend(u'[' + line.container + "] ");
        if (m_times->isChecked())
            text.prepend(oneLine(line.stamp) + u' ');
        texts.append(text);
    }
    return texts;
}

void LogView::redraw()
{
    m_pane->setText({});
    m_pane->appendLines(shown(m_lines));
}

} // namespace sandscope
