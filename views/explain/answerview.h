#pragma once

#include "models/core/error.h"
#include "models/domain/explanation.h"
#include "views/common/banner.h"

class QStackedWidget;
class QTextBrowser;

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
    };

    AnswerView();

    void showState(const State &state);
    /// Selects a line of the context, now or when the context comes.
    void showQuotation(const QString &quotation);
    /// The height that leaves the text room to be read.
    int wantedHeight(int width) const;

signals:
    void copyContextRequested(const QString &json);
    void linkActivated(const QString &url);

protected:
    void changeEvent(QEvent *event) override;

private:
    void showAnswer();
    void showContext();
    QTextBrowser &markdownView();
    TextPane &longTextView();
    TextPane &contextView();

    Banner *m_banner = new Banner;
    PlainLabel *m_author = new PlainLabel({}, PlainLabel::Muted | PlainLabel::Wrapped);
    QStackedWidget *m_pages;
    QTextBrowser *m_markdown = nullptr;
    TextPane *m_longText = nullptr;
    TextPane *m_context = nullptr;
    ExplanationPtr m_answer;
    QString m_quotation;
};

} // namespace sandscope
