#pragma once

#include "app/services/services.h"
#include "views/mainwindow.h"

namespace sandscope::gui {

/// Wires the Explain panel to the explanations.
class ExplainController final : public QObject
{
    Q_OBJECT

public:
    ExplainController(Services &services, MainWindow &window);

    void setSubject(const Subject &subject);

private:
    void ask(ExplainMode mode);
    void update();
    void openQuotation(const Evidence &evidence);
    QString caveat(const Explanation &explanation) const;
    QString note() const;
    ExplainMode shownMode() const;

    Explanations &m_explanations;
    Clock &m_clock;
    MainWindow &m_window;
    Subject m_subject;
    QSet<QString> m_showingContext; ///< The keys of the sandboxes that were left on their context.
    Scope m_ticker;
};

} // namespace sandscope::gui
