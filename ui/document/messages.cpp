#include "ui/document/messages.h"

#include "core/base/job.h"

namespace lab {

void Messages::refuse(const QString& reason)
{
    if (std::exchange(m_refusal, reason).isEmpty() && reason.isEmpty())
        return;
    m_remedy = {};
    Q_EMIT changed(); // also for the same again, for controls to spring back
}

void Messages::tell(const QStringList& notices)
{
    const bool hadRefusal = !std::exchange(m_refusal, {}).isEmpty();
    const bool hadRemedy = std::exchange(m_remedy, {}).action != nullptr;
    if (std::exchange(m_notices, notices) != notices || hadRefusal || hadRemedy)
        Q_EMIT changed();
}

void Messages::offer(Remedy remedy)
{
    m_remedy = std::move(remedy);
    Q_EMIT changed();
}

bool Messages::attempt(const std::function<void()>& action)
{
    const QString failure = failureOf(action);
    if (!failure.isEmpty())
        refuse(failure);
    return failure.isEmpty();
}

void Messages::setFailure(const QString& failure)
{
    if (std::exchange(m_failure, failure) != failure)
        Q_EMIT changed();
}

} // namespace lab
