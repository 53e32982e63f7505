// Coroutines for work that reads from top to bottom, but returns to the event loop wherever it has to wait.
#pragma once

#include <QTimer>

#include <chrono>
#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

namespace lab::hub {

template <class Value>
struct Returned {
    void return_value(Value returned) { value.emplace(std::move(returned)); }
    Value take() { return std::move(*value); }

    std::optional<Value> value;
};

template <>
struct Returned<void> {
    void return_void() {}
    void take() {}
};

/// A coroutine, which starts when it is called. `co_await` gives what it returns, or throws what it throws. Destroying
/// it cancels it: its local variables are destroyed, and with them whatever it was waiting for.
template <class Value = void>
class [[nodiscard]] Async {
public:
    struct promise_type : Returned<Value> {
        struct ResumeCaller : std::suspend_always {
            std::coroutine_handle<> await_suspend(std::coroutine_handle<>) const noexcept { return caller; }

            std::coroutine_handle<> caller;
        };

        Async get_return_object() { return Async(*this); }
        std::suspend_never initial_suspend() const { return {}; } // NOLINT(*-to-static): called on an object
        ResumeCaller final_suspend() const noexcept { return {{}, caller}; }
        void unhandled_exception() { failure = std::current_exception(); }

        std::coroutine_handle<> caller = std::noop_coroutine();
        std::exception_ptr failure;
    };

    Async(Async&& other) noexcept : m_handle(std::exchange(other.m_handle, {})) {}
    ~Async()
    {
        if (m_handle)
            m_handle.destroy();
    }

    bool await_ready() const { return m_handle.done(); }
    void await_suspend(std::coroutine_handle<> caller) const { m_handle.promise().caller = caller; }
    Value await_resume() const
    {
        if (m_handle.promise().failure)
            std::rethrow_exception(m_handle.promise().failure);
        return m_handle.promise().take();
    }

private:
    explicit Async(promise_type& promise) : m_handle(std::coroutine_handle<promise_type>::from_promise(promise)) {}

    std::coroutine_handle<promise_type> m_handle;
};

/// Awaited once: the coroutine goes on from the event loop when the time is up.
class Pause {
public:
    explicit Pause(std::chrono::milliseconds time)
    {
        m_timer.setSingleShot(true);
        m_timer.setTimerType(Qt::PreciseTimer);
        m_timer.start(time);
    }

    /// Ends the pause early. The coroutine doesn't run inside the signal, so it may delete the sender.
    template <class Sender, class Signal>
    void endOn(const Sender* sender, Signal signal)
    {
        QObject::connect(sender, signal, &m_timer, [this] { m_timer.start(0); });
    }

    bool await_ready() const { return !m_timer.isActive(); }
    void await_suspend(std::coroutine_handle<> waiting)
    {
        QObject::connect(&m_timer, &QTimer::timeout, &m_timer, [waiting] { waiting.resume(); }, Qt::QueuedConnection);
    }
    void await_resume() const {}

private:
    QTimer m_timer;
};

} // namespace lab::hub
