// The logit lens as a grid: what each layer would guess at one token, or at all.
#pragma once

#include "ui/plots/layer_grid.h"
#include "ui/prediction/lens_run.h"

namespace lab {

class LensGrid : public LayerGrid {
    Q_OBJECT

public:
    LensGrid();

    /// `token` is the one that is predicted from.
    void presentGuesses(const LensRun::Guesses& guesses, Span tokens, int token, bool stale);
    /// The selected cell in words.
    QString reading() const;
    OutgoingTable tableWithWords() const;

private:
    LensRun::Guesses m_guesses;
    Span m_tokens;
    QPoint m_selected;
};

} // namespace lab
