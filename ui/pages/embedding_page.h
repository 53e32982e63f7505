// Embedding + position = input, with the position waves and the learned table.
#pragma once

#include "ui/document/side_job.h"
#include "ui/pages/asked.h"
#include "ui/pages/page_widget.h"
#include "ui/plots/bar_list.h"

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
    void presentNeighbours(const Snapshot& snapshot);
    /// Returns whether positions act inside the heads, and so are shown as matrices rather than as curves.
    bool presentPositions(const Snapshot& snapshot);

    BoardCard m_sum;
    QComboBox* m_positions;
    BoardCard m_table;
    Card* m_waves;
    BoardCard m_inHeads;
    BarList* m_neighbours;
    Card* m_nearest;
    SideJob* m_job;
    Asked<int> m_asked;
};

} // namespace lab
