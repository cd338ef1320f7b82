#pragma once

#include "app/services/workspace/workspace.h"
#include "views/mainwindow.h"

#include <QCache>

namespace sandscope::gui {

/// Asks for explanations when the user does, and keeps each with its sandbox, in memory only.
class ExplainController final : public QObject
{
    Q_OBJECT

public:
    ExplainController(Workspace &workspace, MainWindow &window);

    void setSubject(const Subject &subject);
    /// The model's words about a sandbox, if there are any.
    ExplanationPtr explanationOf(const Subject &subject) const;

private:
    /// One mode of one sandbox.
    struct Slot
    {
        ExplanationPtr answer;
        std::optional<Error> error;
        QDateTime asked; ///< Set while the request is out.
        Scope request;
    };

    struct Record
    {
        std::array<Slot, 2> modes;
        ExplainMode shown = ExplainMode::Explain;

        Slot &slot() { return modes.at(size_t(shown)); }
    };

    void ask(ExplainMode mode);
    void cancel();
    void update();
    bool canAsk() const;
    QString note() const;

    Workspace &m_workspace;
    MainWindow &m_window;
    Subject m_subject;
    QCache<QString, Record> m_records{100};
    Scope m_ticker;
};

} // namespace sandscope::gui
