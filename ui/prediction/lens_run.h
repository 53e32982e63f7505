// Keeps the logit lens up to date off the GUI thread: each layer's guess at each token.
#pragma once

#include "core/analysis/prediction.h"
#include "ui/document/measuring.h"

namespace lab {

class LensRun : public Measuring {
    Q_OBJECT

public:
    /// Layers × tokens.
    struct Guesses {
        PlanPtr plan;
        Table probabilities; ///< NaN where there is none yet
        MatrixOf<int> ids;

        bool has(int layer, int token) const { return !std::isnan(probabilities(layer, token)); }
        QString labelAt(int layer, int token) const;
    };

    explicit LensRun(Results& results) : Measuring(results) {}

    /// Measures every layer at one token, the last layer at every token, and with `all` the rest. A classifier has only
    /// the first. `trace` is complete.
    void ask(const Trace& trace, int token, bool all);
    /// The latest, which may be of earlier numbers.
    const Guesses& guesses() const { return m_guesses; }
    bool isAbout(const Trace& trace) const { return m_guessedFrom.lock() == trace.partOf({Stage::Logits}); }

private:
    Trace::Part::weak_type m_askedOf;
    std::pair<int, bool> m_asked;
    Trace::Part::weak_type m_guessedFrom;
    Guesses m_guesses;
};

} // namespace lab
