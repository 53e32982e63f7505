// A sheet's logits as probabilities. Over a real vocabulary that is too slow to do again for each frame.
#pragma once

#include "core/analysis/prediction.h"
#include "core/explanation/sheet.h"

namespace lab {

class Probabilities {
public:
    Probabilities() = default;
    /// Works out the first row, unless `last` has done so. Empty if the sheet has no logits.
    Probabilities(const Sheet& sheet, const Sampling& sampling, const Probabilities& last, const Job& job);

    int rows() const { return m_logits.rows(); }
    const Grid& logits() const { return m_logits; }
    /// Whether these come from the same model and tokens as a plan, whatever the edits.
    bool isAbout(const Plan& plan) const;
    /// Any other row or sampling is worked out on the spot, and the last of those is kept. So each thread needs its own
    /// copy.
    std::shared_ptr<const Distribution> of(int row, const Sampling& sampling) const;

private:
    struct Worked {
        int row = -1;
        Sampling sampling;
        std::shared_ptr<const Distribution> distribution;
    };

    Worked workOut(int row, const Sampling& sampling) const;

    PlanPtr m_plan;
    Trace::Part m_part;
    Arithmetic m_arithmetic;
    Grid m_logits;
    Worked m_first;
    mutable Worked m_other;
};

} // namespace lab
