#pragma once

#include <QObject>

#include <functional>
#include <memory>
#include <optional>

// Asynchronous functions here take a `context` and a callback, like QObject::connect(). The
// callback runs once, from the event loop, and never inside the call that started the work.
// Destroying the context abandons the work and silences the callback.
namespace sandscope {

/// The context of work of which only the latest matters.
class Scope
{
public:
    /// Abandons what ran in this scope, and returns the context for what runs next.
    QObject *restart();
    void cancel();

private:
    std::unique_ptr<QObject> m_context;
};

/// Calls `function` from the event loop. It may destroy its own context.
void post(QObject *context, std::function<void()> function);

/// Runs `work` on a pool thread, then `done` on this one. `work` must own all that it touches.
void runInBackground(QObject *context, std::function<void()> work, std::function<void()> done);

template<typename T>
void computeInBackground(QObject *context, std::function<T()> work, std::function<void(T)> done)
{
    auto result = std::make_shared<std::optional<T>>();
    runInBackground(
        context, [result, work = std::move(work)] { *result = work(); },
        [result, done = std::move(done)] { done(std::move(**result)); });
}

} // namespace sandscope
