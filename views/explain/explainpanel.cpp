#include "views/explain/explainpanel.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/report/describe.h"
#include "views/common/textpane.h"
#include "views/explain/inertmarkdown.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

namespace sandscope {
namespace {

QPushButton *buttonFor(QAction *action, const QString &title)
{
    auto *button = new QPushButton(title);
    button->setAccessibleName(title);
    button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

QString contextText(const QList<ContextMessage> &messages)
{
    QStringList blocks;
    for (const ContextMessage &message : messages) {
        blocks << "── " + message.role + " · " + byteCount(message.content.toUtf8().size())
                      + " ──\n" + printable(message.content).trimmed();
    }
    return blocks.join(u"\n\n");
}

} // namespace

ExplainPanel::ExplainPanel(const Actions &actions)
    : m_cancel(buttonFor(actions.cancelExplain, tr("Cancel")))
    , m_pages(new QStackedWidget)
{
    m_progress->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_findings->setPlaceholder(
        tr("No sandbox is selected"),
        tr("Its findings, and an explanation if you ask for one, show here."));
    m_pages->addWidget(m_findings);

    auto *row = new QHBoxLayout;
    row->addWidget(buttonFor(actions.explain, tr("Explain")));
    row->addWidget(buttonFor(actions.showContext, tr("Show context")));
    row->addWidget(m_progress, 1);
    row->addWidget(m_cancel);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(2, 2, 6, 2);
    layout->setSpacing(4);
    layout->addLayout(row);
    layout->addWidget(m_banner);
    layout->addWidget(m_status);
    layout->addWidget(m_author);
    layout->addWidget(m_pages, 1);

    connect(m_findings, &SheetView::targetActivated, this, &ExplainPanel::partActivated);
    connect(m_findings, &SheetView::evidenceRequested, this, &ExplainPanel::evidenceRequested);
    showState({});
}

void ExplainPanel::showState(const State &state)
{
    m_progress->setText(state.waiting ? tr("Waiting… %1 s").arg(state.waiting->count())
                                      : QString());
    m_cancel->setVisible(state.waiting.has_value());
    QStringList notices{state.error.value_or(Error()).message()};
    if (state.answer && state.answer->isOutOfDate(state.subject.sandbox()))
        notices << tr("Out of date: the status has changed since the answer below.");
    if (state.subject && !state.subject.isCurrent())
        notices << tr("This is about the sandbox as it was last seen.");
    m_banner->showMessage(state.error ? Mark::Failed : Mark::Stale, joined(notices, " "));
    m_author->showText(state.answer ? state.answer->label() : QString());
    m_status->showText(
        state.answer ? tr("Status at the time: %1").arg(clipped(state.answer->statusLine, 300))
                     : QString());
    m_status->setToolTip(plainToolTip(oneLine(m_status->text())));
    if (std::exchange(m_answer, state.answer) != state.answer)
        showAnswer();
    // The dock grows if it must, rather than leave an answer one line under its labels.
    setMinimumHeight(state.answer ? 10 * fontMetrics().height() : 0);
    if (state.answer)
        return;

    SheetContent content{.identity = state.subject.key(), .evidence = state.evidence};
    if (state.subject) {
        content.findings = state.subject.entry->findings;
        content.ownPartKey = state.subject.partKey;
        content.note =
            joined({content.findings.isEmpty() ? tr("No rule found anything wrong.") : QString(),
                    state.note},
                   " ");
    }
    m_findings->setContent(std::move(content));
}

void ExplainPanel::changeEvent(QEvent *event)
{
    QWidget::changeEvent(event);
    // The document holds the colour of its links.
    if (event->type() == QEvent::PaletteChange && m_answer)
        showAnswer();
}

// In a window of few lines, the status gives way to the answer.
void ExplainPanel::resizeEvent(QResizeEvent *event)
{
    QWidget::resizeEvent(event);
    const bool cramped = window()->height() < 30 * fontMetrics().height();
    m_status->setOptions(PlainLabel::Muted | (cramped ? PlainLabel::Elided : PlainLabel::Wrapped));
}

void ExplainPanel::showAnswer()
{
    for (TextPane *pane : {m_longText, m_context}) {
        if (pane)
            pane->setText({});
    }
    if (m_markdown)
        m_markdown->clear();

    if (!m_answer) {
        m_pages->setCurrentWidget(m_findings);
    } else if (m_answer->mode == ExplainMode::Context) {
        contextView().setText(contextText(m_answer->messages));
        m_pages->setCurrentWidget(m_context);
    } else if (std::unique_ptr<QTextDocument> document = inertMarkdown(m_answer->text, font())) {
        const QPointer<QTextDocument> old = markdownView().document();
        document->setParent(m_markdown);
        m_markdown->setDocument(document.release());
        delete old;
        m_pages->setCurrentWidget(m_markdown);
    } else {
        longTextView().setText(printable(m_answer->text));
        m_pages->setCurrentWidget(m_longText);
    }
}

QTextBrowser &ExplainPanel::markdownView()
{
    if (!m_markdown) {
        m_pages->addWidget(m_markdown = new QTextBrowser);
        m_markdown->setAccessibleName(tr("Explanation"));
        m_markdown->setOpenLinks(false);
        connect(m_markdown, &QTextBrowser::anchorClicked, this,
                [this](const QUrl &url) { emit linkActivated(url.toString()); });
    }
    return *m_markdown;
}

TextPane &ExplainPanel::longTextView()
{
    if (!m_longText)
        m_pages->addWidget(m_longText = new TextPane(tr("Explanation")));
    return *m_longText;
}

TextPane &ExplainPanel::contextView()
{
    if (!m_context) {
        m_pages->addWidget(m_context = new TextPane(tr("Context messages")));
        m_context->useFixedFont();
        auto *copy = new QToolButton;
        copy->setText(tr("Copy as messages"));
        m_context->addToBar(copy);
        copy->setToolTip(tr("Copies a chat-completions \"messages\" array. It may hold secrets."));
        connect(copy, &QToolButton::clicked, this,
                [this] { emit copyContextRequested(QString::fromUtf8(m_answer->messagesJson())); });
    }
    return *m_context;
}

} // namespace sandscope
