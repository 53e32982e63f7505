// What `compute` prints: matrices as labelled tables, or as JSON.
#pragma once

#include "core/explanation/sheet.h"

#include <QIODevice>

namespace lab {

struct ShownMatrix {
    QString key; ///< as it was asked for; a "*" gives full names
    MatrixId id;
};

/// With no names: the shares, and the output if there is one. Throws an Error for a matrix that the scene lacks.
std::vector<ShownMatrix> resolveNames(const Plan& plan, const QStringList& names);

/// The decimals of "--paper": those of a scene that is on paper already, and else 3.
int paperDecimalsOf(const View& view);

/// Throws an Error if not all of it goes out.
void writeResult(QIODevice& out, const QByteArray& bytes);

/// Both write a row at a time, so they need the memory of only one matrix. `byWords` is for the shares.
void writeTables(QIODevice& out, const Trace& trace, Arithmetic arithmetic, const std::vector<ShownMatrix>& shown,
                 bool byWords = false);
void writeJson(QIODevice& out, const Trace& trace, Arithmetic arithmetic, const std::vector<ShownMatrix>& shown,
               bool byWords = false);

/// What there is to say about the scene and the heads that are shown.
QStringList noticesFor(const Trace& trace, Arithmetic arithmetic, const std::vector<ShownMatrix>& shown);

} // namespace lab
