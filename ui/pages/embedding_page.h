// Embedding + position = input, with the position waves and the learned table.
#pragma once

#include "ui/pages/page_widget.h"

class QComboBox;

namespace lab {

class EmbeddingPage : public PageWidget {
    Q_OBJECT

public:
    explicit EmbeddingPage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;

private:
    BoardCard m_sum;
    QComboBox* m_positions;
    BoardCard m_table;
    Card* m_waves;
    BoardCard m_rotation;
};

} // namespace lab
