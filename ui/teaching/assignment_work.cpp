#include "ui/teaching/assignment_work.h"

#include "core/base/job.h"
#include "ui/teaching/progress.h"

#include <QSettings>

namespace lab {

AssignmentWork::AssignmentWork(const Lesson& lesson, const QString& student, const QString& keptUnder)
    : m_answers{lesson.title, student}
    , m_setting(keptUnder.isEmpty() ? QString() : settingsGroupOf(keptUnder) + "/answers")
{
}

Answers AssignmentWork::answers() const
{
    Answers all = m_answers;
    QSettings settings;
    settings.sync();
    if (!m_setting.isEmpty() && settings.contains(m_setting))
        failureOf([&] { all.responses.merge(parseAnswers(settings.value(m_setting).toString().toUtf8()).responses); });
    return all;
}

int AssignmentWork::answered() const
{
    return static_cast<int>(
        std::ranges::count_if(answers().responses, [](const auto& entry) { return !entry.second.last.isEmpty(); }));
}

void AssignmentWork::record(int step, const Attempt& attempt, bool wrong)
{
    Answers all = answers();
    Response& response = all.responses[step];
    response.last = attempt;
    if (wrong)
        response.keepAsWrong();
    m_answers.responses[step] = response;
    if (!m_setting.isEmpty())
        QSettings().setValue(m_setting, QString::fromUtf8(answersText(all)));
}

} // namespace lab
