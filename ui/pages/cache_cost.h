// What a cache costs: its size now, the scores that it saves, and its size for a longer text.
#pragma once

#include "ui/document/snapshot.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;

namespace lab {

class BarList;

class CacheCost : public QWidget {
    Q_OBJECT

public:
    explicit CacheCost(ViewState& view);

    /// For the card to place, and so to own.
    QComboBox* bytesCombo() const { return m_bytes; }
    void present(const Snapshot& snapshot, int tokens);

private:
    QComboBox* m_bytes;
    QLabel* m_size;
    QLabel* m_formula;
    BarList* m_scores;
    QLabel* m_whatIf;
    QSlider* m_length;
    BarList* m_sizes;
};

} // namespace lab
