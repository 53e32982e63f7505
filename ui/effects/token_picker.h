// Which token's probability the effects are measured on: the unedited scene's top token, or one that the user picks.
#pragma once

#include "core/analysis/effects.h"
#include "ui/document/document.h"

class QComboBox;

namespace lab {

class TokenPicker : public QObject {
    Q_OBJECT

public:
    explicit TokenPicker(Document& document);

    /// For the caller to place, and so to own.
    QComboBox* combo() const { return m_combo; }
    /// Nothing until the logits are ready. A selected logit picks its token, which then stays while the text does.
    std::optional<EffectTarget> follow(const Snapshot& snapshot);

private:
    void pick(int index);

    Document& m_document;
    QComboBox* m_combo;
    Grid m_logits; ///< that the likeliest tokens were taken from
    int m_row = 0;
    QList<int> m_likeliest;
    QList<int> m_listed;
    std::optional<EffectTarget> m_picked;
    PlanPtr m_pickedIn;
};

} // namespace lab
