#pragma once

#include "models/items/treemodel.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QTreeView>

#include <functional>

namespace sandscope::bench {

/// Works the window as a user would, and times what it does. All times are in milliseconds.
/// Whatever does not happen within half a minute ends the program with an error.
class Operator final : public QObject
{
public:
    using Action = std::function<void()>;

    /// Returns once the first poll's rows are painted.
    explicit Operator(QWidget &window);

    template<typename Widget>
    Widget &find(const QString &accessibleName) const
    {
        for (Widget *widget : m_window.findChildren<Widget *>()) {
            if (nameOf(widget) == accessibleName)
                return *widget;
        }
        fail("a widget named " + accessibleName);
    }

    QTreeView &tree() const { return m_tree; }
    const TreeModel &model() const { return m_model; }
    /// The rows of the first group's sandboxes.
    QModelIndexList sandboxes() const;

    /// From `action` until the rows have been painted.
    double untilRowsPainted(const Action &action);
    /// From selecting `row` until the details have been painted.
    double untilDetailsPainted(const QModelIndex &row);
    /// The longest time for which the event loop was held up during `action`.
    double longestStall(const Action &action);

    void waitForPoll();
    void wait(std::chrono::milliseconds time);
    void waitFor(const QString &what, const std::function<bool()> &condition);

    [[noreturn]] static void fail(const QString &missing);

protected:
    bool eventFilter(QObject *object, QEvent *event) override;

private:
    static QString nameOf(QWidget *widget);
    QDateTime lastPoll() const;

    QWidget &m_window;
    QTreeView &m_tree;
    TreeModel &m_model;
    QWidget *m_awaitingPaint = nullptr;
};

} // namespace sandscope::bench
