// Lies over a view of shares: a click there chooses a link, and linked cells are marked.
#pragma once

#include "core/training/link_task.h"
#include "ui/matrix/matrix_view.h"

namespace lab {

class LinkPicker : public QWidget {
    Q_OBJECT

public:
    explicit LinkPicker(MatrixView& shares);

    void present(const std::vector<Link>& links);

Q_SIGNALS:
    /// By a click, or by the L key on the selected cell.
    void picked(int row, int col);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    MatrixView& m_shares;
    std::vector<Link> m_links;
    QPoint m_pressed;
};

} // namespace lab
