// Numbers that the Cache and Blocks pages work out, and that a question can ask for though no matrix holds them.
// Each is the one that its page shows in a step's view.
#pragma once

#include "core/analysis/online_softmax.h"
#include "core/teaching/mistakes.h"

namespace lab {

struct Quantity {
    using enum OnlineSoftmax::Number::Kind;

    std::optional<OnlineSoftmax::Number::Kind> kept; ///< between blocks; without one, it is the cache's bytes
    int col = 0;                                     ///< of a sum

    /// "cache_bytes", "largest", "total", "sum.0". Throws an Error for anything else.
    static Quantity named(const QString& name);
    QString name() const;
    QString title() const;
    bool operator==(const Quantity&) const = default;

    Q_DECLARE_TR_FUNCTIONS(lab::Quantity)
};

/// Throws an Error if the scene doesn't have it.
void checkQuantity(const Plan& plan, const View& view, const Quantity& quantity);
/// The row of the head in view that the selection is in, if any.
std::optional<int> selectedRow(const Plan& plan, const View& view);
/// That one, or else the last.
int rowInView(const Plan& plan, const View& view);

std::vector<double> valuesOf(const Sheet& sheet, const View& view, const std::vector<Quantity>& quantities);
/// As `slipsFor` has them for cells.
std::vector<Slip> slipsFor(const Sheet& sheet, const View& view, const std::vector<Quantity>& quantities);

} // namespace lab
