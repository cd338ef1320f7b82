#pragma once

#include "models/domain/explanation.h"
#include "models/domain/snapshot.h"
#include "views/common/actions.h"
#include "views/common/banner.h"
#include "views/common/sheetview.h"

class QPushButton;
class QStackedWidget;

namespace sandscope {

class TextPane;

/// The findings of one sandbox and, once asked for, the model's explanation or its context.
class ExplainPanel final : public QWidget
{
    Q_OBJECT

public:
    struct State
    {
        Subject subject;
        QList<Detail> evidence;
        QString note; ///< What Explain would do here, or why it cannot.
        ExplanationPtr answer;
        std::optional<Error> error;
        std::optional<std::chrono::seconds> waiting; ///< For how long, while a request is out.
    };

    explicit ExplainPanel(const Actions &actions);

    void showState(const State &state);

signals:
    void copyContextRequested(const QString &json);
    void linkActivated(const QString &url);
    void partActivated(const QString &partKey);
    void evidenceRequested(const sandscope::Finding &finding);

protected:
    void changeEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void showAnswer();
    QTextBrowser &markdownView();
    TextPane &longTextView();
    TextPane &contextView();

    PlainLabel *m_progress = new PlainLabel({}, PlainLabel::Muted | PlainLabel::Elided);
    QPushButton *m_cancel;
    Banner *m_banner = new Banner;
    PlainLabel *m_author = new PlainLabel({}, PlainLabel::Bold | PlainLabel::Wrapped);
    PlainLabel *m_status = new PlainLabel({}, PlainLabel::Muted | PlainLabel::Wrapped);
    QStackedWidget *m_pages;
    SheetView *m_findings = new SheetView(tr("Findings"));
    QTextBrowser *m_markdown = nullptr;
    TextPane *m_longText = nullptr;
    TextPane *m_context = nullptr;
    ExplanationPtr m_answer;
};

} // namespace sandscope
