// The lessons that come with the program, and how far the student has got in any lesson.
#pragma once

#include <QSet>
#include <QStringList>

namespace lab {

inline const QString tourPath = QStringLiteral(":/lessons/tour.lesson");
inline const QString classPath = QStringLiteral(":/lessons/the-class.lesson");

/// The numbered ones, in their order.
QStringList bundledLessons();
/// The last of those, on attention as it is run today.
QStringList lessonsOnRunning();

/// Where the settings keep what belongs to a lesson.
QString settingsGroupOf(const QString& path);

struct Progress {
    QSet<int> passed;
    int step = 0; ///< where the student left

    /// What an earlier release saved for a bundled lesson follows its steps to their new places.
    static Progress in(const QString& path);
    void saveFor(const QString& path) const;
};

} // namespace lab
