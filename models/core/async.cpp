#include "models/core/async.h"

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

namespace sandscope {

QObject *Scope::restart()
{
    m_context = std::make_unique<QObject>();
    return m_context.get();
}

void Scope::cancel()
{
    m_context.reset();
}

void post(QObject *context, std::function<void()> function)
{
    QMetaObject::invokeMethod(context, std::move(function), Qt::QueuedConnection);
}

// A watcher owned by the context, because QFuture::then() asserts when its context dies first.
void runInBackground(QObject *context, std::function<void()> work, std::function<void()> done)
{
    auto promise = std::make_shared<QPromise<void>>();
    auto *watcher = new QFutureWatcher<void>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, watcher,
                     [watcher, done = std::move(done)]() mutable {
                         post(watcher->parent(), std::move(done));
                         watcher->deleteLater();
                     });
    promise->start();
    watcher->setFuture(promise->future());
    QThreadPool::globalInstance()->start([promise, work = std::move(work)] {
        work();
        promise->finish();
    });
}

} // namespace sandscope
