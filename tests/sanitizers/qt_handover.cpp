// Debian's Qt isn't built with ThreadSanitizer, which therefore can't see that Qt's pool and event queue hand work
// over under a lock. These stand-ins for the four functions that we hand work to tell it so, and then call Qt's own.
#include <QCoreApplication>
#include <QThreadPool>

#include <dlfcn.h>

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>

namespace {

template <class Function>
Function* qtsOwn(const char* symbol)
{
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

/// The task comes after its start, and the pool's `waitForDone` after the task.
class Task : public QRunnable {
public:
    Task(QThreadPool* pool, std::function<void()> work) : m_pool(pool), m_work(std::move(work))
    {
        setAutoDelete(false);
        __tsan_release(this);
    }

    void run() override
    {
        __tsan_acquire(this);
        QThreadPool* pool = m_pool;
        m_work();
        delete this;
        __tsan_release(pool);
    }

private:
    QThreadPool* m_pool;
    std::function<void()> m_work;
};

/// The call comes after its posting.
class Posted : public QtPrivate::QSlotObjectBase {
public:
    explicit Posted(QSlotObjectBase* slot) : QSlotObjectBase(&dispatch), m_slot(slot) { __tsan_release(this); }

private:
    static void dispatch(int operation, QSlotObjectBase* base, QObject* receiver, void** arguments, bool*)
    {
        __tsan_acquire(base);
        auto* self = static_cast<Posted*>(base);
        if (operation == Call) {
            self->m_slot->call(receiver, arguments);
            __tsan_release(base);
        } else if (operation == Destroy) {
            self->m_slot->destroyIfLastRef();
            delete self;
        }
    }

    QSlotObjectBase* m_slot;
};

} // namespace

void QThreadPool::start(std::function<void()> work, int priority)
{
    start(new Task(this, std::move(work)), priority);
}

bool QThreadPool::tryStart(std::function<void()> work)
{
    auto* task = new Task(this, std::move(work));
    if (tryStart(task))
        return true;
    delete task;
    return false;
}

bool QThreadPool::waitForDone(int milliseconds)
{
    const bool done = qtsOwn<bool(QThreadPool*, int)>("_ZN11QThreadPool11waitForDoneEi")(this, milliseconds);
    __tsan_acquire(this);
    return done;
}

bool QMetaObject::invokeMethodImpl(QObject* receiver, QtPrivate::QSlotObjectBase* slot, Qt::ConnectionType type,
                                   void* result)
{
    return qtsOwn<bool(QObject*, QtPrivate::QSlotObjectBase*, Qt::ConnectionType, void*)>(
        "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv")(
        receiver, new Posted(slot), type, result);
}

#endif
