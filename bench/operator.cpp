#include "bench/operator.h"

#include <QAbstractButton>
#include <QCoreApplication>

using namespace std::chrono_literals;

namespace sandscope::bench {
namespace {

double millisecondsOn(const QElapsedTimer &timer)
{
    return double(timer.nsecsElapsed()) / 1e6;
}

} // namespace

Operator::Operator(QWidget &window)
    : m_window(window)
    , m_tree(find<QTreeView>("Sandboxes"))
    , m_model(dynamic_cast<TreeModel &>(*m_tree.model()))
{
    const auto changed = [this] {
        m_awaitingPaint = m_awaitingPaint ? m_awaitingPaint : m_tree.viewport();
    };
    connect(&m_model, &TreeModel::dataChanged, this, changed);
    connect(&m_model, &TreeModel::rearranged, this, changed);
    QCoreApplication::instance()->installEventFilter(this);
    m_window.show();
    waitForPoll();
}

QModelIndexList Operator::sandboxes() const
{
    const QModelIndex group = m_model.index(0, 0);
    QModelIndexList rows;
    for (int row = 0; row < m_model.rowCount(group); ++row)
        rows.append(m_model.index(row, 0, group));
    return rows;
}

double Operator::untilRowsPainted(const Action &action)
{
    QElapsedTimer timer;
    timer.start();
    action();
    // Even where the rows stay the same, as they may after one letter, a repaint is counted.
    m_awaitingPaint = m_tree.viewport();
    m_awaitingPaint->update();
    waitFor("painted rows", [this] { return !m_awaitingPaint; });
    return millisecondsOn(timer);
}

double Operator::untilDetailsPainted(const QModelIndex &row)
{
    m_awaitingPaint = &find<QWidget>("Inspector");
    QElapsedTimer timer;
    timer.start();
    m_tree.setCurrentIndex(row);
    waitFor("painted details", [this] { return !m_awaitingPaint; });
    return millisecondsOn(timer);
}

double Operator::longestStall(const Action &action)
{
    double longest = 0;
    QElapsedTimer sinceTick;
    const auto tick = [&] {
        longest = std::max(longest, millisecondsOn(sinceTick));
        sinceTick.start();
    };
    QTimer ticker;
    ticker.setTimerType(Qt::PreciseTimer);
    ticker.callOnTimeout(tick);
    ticker.start(1ms);
    sinceTick.start();
    action();
    tick();
    return longest;
}

void Operator::waitForPoll()
{
    const QDateTime before = lastPoll();
    waitFor("a poll", [&] { return lastPoll() != before && !m_awaitingPaint; });
}

void Operator::wait(std::chrono::milliseconds time)
{
    QTimer timer;
    timer.setSingleShot(true);
    timer.start(time);
    waitFor("the time to pass", [&] { return !timer.isActive(); });
}

void Operator::waitFor(const QString &what, const std::function<bool()> &condition)
{
    QTimer deadline;
    deadline.callOnTimeout([&] { fail(what); });
    deadline.start(30s);
    while (!condition()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        // Only exec() would do this by itself.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

void Operator::fail(const QString &missing)
{
    qCritical("bench_driver: gave up on %s", qUtf8Printable(missing));
    std::_Exit(EXIT_FAILURE);
}

bool Operator::eventFilter(QObject *object, QEvent *event)
{
    // A window paints all of its widgets and flushes before the event loop goes on.
    if (event->type() == QEvent::Paint && m_awaitingPaint
        && m_awaitingPaint->isAncestorOf(qobject_cast<QWidget *>(object)))
        m_awaitingPaint = nullptr;
    return false;
}

QString Operator::nameOf(QWidget *widget)
{
    // QAccessible would know, but asking it makes the window keep accessible objects from then on.
    const auto *button = qobject_cast<QAbstractButton *>(widget);
    return button && widget->accessibleName().isEmpty() ? button->text().remove(u'&')
                                                        : widget->accessibleName();
}

QDateTime Operator::lastPoll() const
{
    return m_model.fleet().isEmpty() ? QDateTime() : m_model.fleet().first()->lastSuccess;
}

} // namespace sandscope::bench
