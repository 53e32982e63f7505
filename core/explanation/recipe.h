// The formula of each of the catalog's operations, in the three ways in which it is shown.
#pragma once

#include "core/explanation/formulas.h"

namespace lab {

/// A matrix that is being worked on paper.
struct PaperStep {
    const Sheet& sheet;
    MatrixId id;
    const Entry& entry;
    const Job& job;

    const Architecture& model() const { return sheet.plan().architecture(); }
    bool has(std::size_t operand) const { return operand < entry.operands.size(); }
    /// As the sheet shows it, and so rounded.
    Table operand(std::size_t index) const { return sheet.grid(entry.operands[index], job).table(); }
};

/// A matrix that is being written as NumPy.
struct NumpyStep {
    const Architecture& model;
    MatrixId id;
    QStringList operands; ///< their names in the script
};

struct NumpyText {
    QString formula;      ///< makes a new array, which edits may then change
    QStringList preamble; ///< lines that must come somewhere before it
};

struct Recipe {
    /// The matrix in double, before edits and rounding. Without it, the engine's numbers are taken.
    Table (*onPaper)(const PaperStep&) = nullptr;
    /// One step back from a cell.
    Section (*explain)(const Formulas&, const Cell&, const Entry&) = nullptr;
    /// Without it, the script lists the matrix's numbers.
    NumpyText (*inNumpy)(const NumpyStep&) = nullptr;
};

// recipes_sources.cpp: numbers that are given, looked up or copied
extern const Recipe givenRecipe, constantRecipe, maskRecipe, waveRecipe, lookupRecipe, bucketRecipe, copyRecipe,
    pickRecipe, enlargeRecipe, concatRecipe;
// recipes_arithmetic.cpp
extern const Recipe sumRecipe, meanRecipe, productRecipe, rowProductsRecipe, rotationRecipe, normRecipe,
    activationRecipe, capRecipe;
// recipes_softmax.cpp: from the dots to the shares
extern const Recipe divisionRecipe, rescaleRecipe, exponentialRecipe, totalRecipe, shareRecipe;

inline const Recipe& recipeOf(Operation operation)
{
    switch (operation) {
    case Operation::Learned:
    case Operation::Given: break;
    case Operation::Constant: return constantRecipe;
    case Operation::OwnMask: return maskRecipe;
    case Operation::Wave: return waveRecipe;
    case Operation::Lookup: return lookupRecipe;
    case Operation::Bucket: return bucketRecipe;
    case Operation::Copy: return copyRecipe;
    case Operation::Pick: return pickRecipe;
    case Operation::Mean: return meanRecipe;
    case Operation::Enlarge: return enlargeRecipe;
    case Operation::Concat: return concatRecipe;
    case Operation::Sum: return sumRecipe;
    case Operation::Product: return productRecipe;
    case Operation::RowProducts: return rowProductsRecipe;
    case Operation::Rotation: return rotationRecipe;
    case Operation::Divide: return divisionRecipe;
    case Operation::Rescale: return rescaleRecipe;
    case Operation::Exponential: return exponentialRecipe;
    case Operation::Total: return totalRecipe;
    case Operation::Share: return shareRecipe;
    case Operation::Norm: return normRecipe;
    case Operation::Activate: return activationRecipe;
    case Operation::Cap: return capRecipe;
    }
    return givenRecipe;
}

} // namespace lab
