// A short definition of every term that the window uses.
#pragma once

#include <QList>
#include <QString>

namespace lab {

struct Definition {
    QString title;
    QString meaning;
    QString matrix; ///< its name in scene files and on the command line, if it is a matrix
};

/// The terms whose title, meaning or name holds the searched text: those that are called so first, then by title.
QList<Definition> termsWith(const QString& search);

} // namespace lab
