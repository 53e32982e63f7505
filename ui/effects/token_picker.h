// Which token's probability the effects are measured on: the unedited scene's top token, or one that the user picks.
#pragma once

#include "core/analysis/effects.h"
#include "ui/document/results.h"
#include "ui/document/view_state.h"

class QComboBox;

namespace lab {

class TokenPicker : public QObject {
    Q_OBJECT

public:
    TokenPicker(ViewState& view, const Results& results);

    /// For the caller to place, and so to own.
    QComboBox* combo() const { return m_combo; }
    /// Nothing until the logits are ready. A selected logit picks its token, which then stays while the text does.
    std::optional<EffectTarget> follow(const Snapshot& snapshot);

Q_SIGNALS:
    /// The top token was picked again, which changes no selection.
    void picked();

private:
    void pick(int index);

    ViewState& m_view;
    const Results& m_results;
    QComboBox* m_combo;
    Grid m_logits; ///< that the likeliest tokens were taken from
    int m_row = 0;
    QList<int> m_likeliest;
    QList<int> m_listed;
    std::optional<EffectTarget> m_picked;
    PlanPtr m_pickedIn;
};

} // namespace lab
