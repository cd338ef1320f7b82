#include "views/explain/answerview.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "views/common/textpane.h"
#include "views/explain/inertmarkdown.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QTextBrowser>
#include <QToolButton>

namespace sandscope {
namespace {

QString headingOf(const ContextMessage &message)
{
    return "── " + oneLine(message.role) + " · " + byteCount(message.content.toUtf8().size())
           + " ──";
}

} // namespace

AnswerView::AnswerView()
    : m_pages(new QStackedWidget)
{
    m_pages->addWidget(new QWidget);
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 0, 8, 0);
    layout->setSpacing(4);
    layout->addWidget(m_banner);
    layout->addWidget(m_author);
    layout->addWidget(m_pages, 1);
}

void AnswerView::showState(const State &state)
{
    m_banner->showMessage(state.error ? Mark::Failed : Mark::Stale,
                          joined({state.error.value_or(Error()).message(), state.caveat}, " "));
    const QString note = state.error ? QString() : state.note;
    m_author->showText(state.answer ? state.answer->label() : note);
    if (state.error)
        m_quotation.clear();
    if (std::exchange(m_answer, state.answer) != state.answer)
        showAnswer();
}

void AnswerView::showQuotation(const QString &quotation)
{
    if (m_answer && m_answer->mode == ExplainMode::Context)
        contextView().showQuotation(quotation);
    else
        m_quotation = quotation;
}

int AnswerView::wantedHeight(int width) const
{
    constexpr int ReadableHeight = 310;
    int height = m_answer ? ReadableHeight : 0;
    if (m_answer && m_pages->currentWidget() != m_markdown)
        height += 2 * fontMetrics().height(); // The search box.
    for (const QWidget *line : std::initializer_list<const QWidget *>{m_banner, m_author}) {
        if (!line->isHidden())
            height += line->heightForWidth(width - 16) + layout()->spacing();
    }
    return height;
}

void AnswerView::changeEvent(QEvent *event)
{
    QWidget::changeEvent(event);
    // The document holds the colour of its links.
    if (event->type() == QEvent::PaletteChange && m_answer)
        showAnswer();
}

void AnswerView::showAnswer()
{
    for (TextPane *pane : {m_longText, m_context}) {
        if (pane)
            pane->setText({});
    }
    if (m_markdown)
        m_markdown->clear();

    if (!m_answer) {
        m_pages->setCurrentIndex(0);
    } else if (m_answer->mode == ExplainMode::Context) {
        showContext();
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

void AnswerView::showContext()
{
    const QList<ContextMessage> &messages = m_answer->messages;
    QStringList blocks;
    for (const ContextMessage &message : messages)
        blocks << headingOf(message) + u'\n' + printable(message.content).trimmed();
    m_pages->setCurrentWidget(&contextView());
    m_context->setText(blocks.join(u"\n\n"));
    // What comes before the user's message is the same for every sandbox.
    const auto user = std::ranges::find(messages, QStringLiteral("user"), &ContextMessage::role);
    if (!m_quotation.isEmpty())
        m_context->showQuotation(std::exchange(m_quotation, {}));
    else if (user != messages.end())
        m_context->startAt(headingOf(*user));
}

QTextBrowser &AnswerView::markdownView()
{
    if (!m_markdown) {
        m_pages->addWidget(m_markdown = new QTextBrowser);
        m_markdown->setAccessibleName(tr("Explanation"));
        m_markdown->setFrameShape(QFrame::NoFrame);
        m_markdown->setOpenLinks(false);
        connect(m_markdown, &QTextBrowser::anchorClicked, this,
                [this](const QUrl &url) { emit linkActivated(url.toString()); });
    }
    return *m_markdown;
}

TextPane &AnswerView::longTextView()
{
    if (!m_longText)
        m_pages->addWidget(m_longText = new TextPane(tr("Explanation")));
    return *m_longText;
}

TextPane &AnswerView::contextView()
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
