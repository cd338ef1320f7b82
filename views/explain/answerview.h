#pragma once

#include "models/core/error.h"
#include "models/domain/explanation.h"
#include "views/common/banner.h"

class QLineEdit;
class QStackedWidget;
class QTextBrowser;
class QTextDocument;

namespace sandscope {

class TextPane;

/// A model's explanation or the context messages, under a line that says who wrote them.
class AnswerView final : public QWidget
{
    Q_OBJECT

public:
    struct State
    {
        ExplanationPtr answer;
        std::optional<Error> error;
        QString caveat; ///< Why the answer may not hold any more.
        QString note;   ///< With no answer: what Explain would do here, or why it cannot.
        bool offersOwnModel = false;
    };

    /// `setUpModel` is behind the offer of a model of one's own.
    explicit AnswerView(QAction *setUpModel);

    void showState(const State &state);
    /// Selects a line of the context, now or when the context comes.
    void showQuotation(const QString &quotation);
    /// The height that leaves the text room to be read.
    int wantedHeight(int width) const;

signals:
    void copyContextRequested(const QString &json);
    void linkActivated(const QString &url);
    void citationActivated(const sandscope::Evidence &evidence);
    void questionAsked(const QString &question);

protected:
    void changeEvent(QEvent *event) override;

private:
    /// `grew` is set when the answer only got longer.
    void showAnswer(bool grew);
    void showMarkdown(std::unique_ptr<QTextDocument> document, bool grew);
    void follow(const QUrl &link);
    void showContext();
    QTextBrowser &markdownView();
    TextPane &longTextView();
    TextPane &contextView();

    Banner *m_banner = new Banner;
    PlainLabel *m_author = new PlainLabel({}, PlainLabel::Muted | PlainLabel::Wrapped);
    QWidget *m_offer;
    QStackedWidget *m_pages;
    QLineEdit *m_question;
    QTextBrowser *m_markdown = nullptr;
    TextPane *m_longText = nullptr;
    TextPane *m_context = nullptr;
    ExplanationPtr m_answer;
    QString m_quotation;
};

/// Each message under a heading with its role and size.
QString messagesText(const QList<ContextMessage> &messages);

} // namespace sandscope
