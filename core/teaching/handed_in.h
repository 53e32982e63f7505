// Finds the answers in a folder as a course site's download leaves it: in subfolders, renamed, and among strays.
#pragma once

#include "core/teaching/answers.h"

namespace lab {

struct HandedIn {
    struct File {
        QString path; ///< within the folder
        Answers answers;
    };

    std::vector<File> files; ///< in the order of their paths
    QStringList problems;    ///< a line for each file that is damaged, or is for another lesson
    QStringList strays;      ///< the paths of files that are no answers at all
};

/// A file goes by what it holds, whatever its name. Throws an Error only if there is no such folder.
HandedIn findHandedIn(const QString& folder, const Lesson& lesson, const Job& job = {});

} // namespace lab
