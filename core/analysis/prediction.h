// From logits to a token: ÷ temperature, softmax over the vocabulary, top-k or top-p, and a seeded draw.
#pragma once

#include "core/engine/trace.h"

namespace lab {

struct Candidate {
    int id = 0;
    double logit = 0;
    double probability = 0; ///< of a model that gives a score, that score
    double chance = 0;      ///< of being drawn: 0 if it is cut, and else its part of what is kept
};

class Distribution {
public:
    /// `logits` is one row. Nothing is drawn from a classifier's, so `sampling` changes nothing there.
    Distribution(const Table& logits, const Sampling& sampling, Prediction kind = Prediction::NextToken);

    /// The likeliest tokens, in order: up to 50, or all that top-k keeps.
    std::vector<Candidate> top(int count) const;
    double probabilityOf(int id) const { return m_probabilities[id]; }
    /// Σ e^((logit − the largest) ÷ temperature)
    double total() const { return m_total; }
    int keptCount() const { return m_kept; }
    double keptProbability() const { return m_keptProbability; }

    /// The kept tokens' chances are laid end to end from 0 to 1, likeliest first, and `number` falls on one.
    struct Draw {
        double number = 0;
        int id = 0;
        double from = 0;
        double to = 0;
    };
    /// The same seed and position give the same number.
    Draw draw(int position) const;

private:
    Sampling m_sampling;
    Eigen::RowVectorXd m_logits;
    Eigen::RowVectorXd m_probabilities;
    std::vector<int> m_order; ///< ids, likeliest first
    double m_total = 0;
    int m_kept = 0;
    double m_keptProbability = 0;
};

/// "21.4 %", with enough digits for a small one.
QString percentText(double probability);
/// The same, or a score as a plain number.
QString probabilityText(double probability, Prediction kind);

/// The likeliest token or label of a row of logits, at temperature 1. Much quicker than a Distribution.
Candidate guessOf(const MatrixRef& logits, Prediction kind);

} // namespace lab
