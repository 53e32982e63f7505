#include "ui/teaching/progress.h"

#include "core/base/span.h"

#include <QCryptographicHash>
#include <QSettings>

namespace lab {
namespace {

struct BundledLesson {
    const char* name;
    const char* released = nullptr; ///< its name in release 0.1.0
    QList<Span> steps;              ///< of that lesson, which it has kept in this order
    int newAtStart = 0;
};

const QList<BundledLesson> firstLessons{{"why-attention"},
                                        {"the-maths-you-need", "2-the-maths-you-need", {{0, 11}}},
                                        {"one-attention-step", "1-one-attention-step", {{0, 7}, {14, 3}}},
                                        {"excluding-and-multiplying", "1-one-attention-step", {{7, 7}, {17, 5}}},
                                        {"from-sentence-to-vectors", "3-from-sentence-to-vectors", {{0, 7}}},
                                        {"queries-keys-and-values", "4-queries-keys-and-values", {{0, 10}}},
                                        {"masks-and-scale", "5-masks-and-scale", {{0, 7}}},
                                        {"where-weights-come-from", "6-where-weights-come-from", {{0, 5}}},
                                        {"many-heads-and-the-block", "7-many-heads-and-the-block", {{0, 7}}},
                                        {"self-and-cross-attention", "8-self-and-cross-attention", {{0, 4}}},
                                        {"inside-gpt-2", "9-inside-gpt-2", {{0, 6}}},
                                        {"why-this-word"}};
const QList<BundledLesson> runningLessons{
    {"the-cache"}, {"shared-keys"}, {"rotation"}, {"blocks-of-keys"}, {"windows-and-the-sink"}};
const BundledLesson theClass{"the-class", "class", {{0, 22}}, 1};

QString bundledPath(const char* name)
{
    return QString(":/lessons/%1.lesson").arg(name);
}

QStringList pathsOf(const QList<BundledLesson>& lessons)
{
    QStringList paths;
    for (const BundledLesson& lesson : lessons)
        paths << bundledPath(lesson.name);
    return paths;
}

std::optional<Progress> savedFor(const QString& path)
{
    QSettings settings;
    settings.beginGroup(settingsGroupOf(path));
    if (!settings.contains("step"))
        return std::nullopt;
    Progress progress{.step = settings.value("step").toInt()};
    for (const QString& index : settings.value("passed").toStringList())
        progress.passed << index.toInt();
    return progress;
}

/// A lesson that was done stays done, though it has gained a recap.
Progress carriedInto(const BundledLesson& lesson, const Progress& old)
{
    Progress progress;
    int index = lesson.newAtStart;
    for (const Span& kept : lesson.steps) {
        for (int before = kept.first; before < kept.end(); ++before, ++index) {
            if (old.passed.contains(before))
                progress.passed << index;
            if (old.step > 0 && before <= old.step)
                progress.step = index;
        }
    }
    if (progress.passed.size() == index)
        progress.passed << index;
    return progress;
}

} // namespace

QString settingsGroupOf(const QString& path)
{
    return "lessons/" + QCryptographicHash::hash(path.toUtf8(), QCryptographicHash::Sha1).toHex();
}

QStringList bundledLessons()
{
    return pathsOf(firstLessons + runningLessons);
}

QStringList lessonsOnRunning()
{
    return pathsOf(runningLessons);
}

Progress Progress::in(const QString& path)
{
    if (const std::optional<Progress> saved = savedFor(path))
        return *saved;
    for (const BundledLesson& lesson : firstLessons + QList{theClass}) {
        if (lesson.released && bundledPath(lesson.name) == path)
            return carriedInto(lesson, savedFor(bundledPath(lesson.released)).value_or(Progress()));
    }
    return {};
}

void Progress::saveFor(const QString& path) const
{
    QStringList indices;
    for (const int index : passed)
        indices << QString::number(index);
    QSettings settings;
    settings.beginGroup(settingsGroupOf(path));
    settings.setValue("passed", indices);
    settings.setValue("step", step);
}

} // namespace lab
