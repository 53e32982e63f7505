// The selected matrix alone, on the whole page. Any matrix that has no page of its own is shown here.
#pragma once

#include "ui/pages/page_widget.h"

namespace lab {

class MatrixPage : public PageWidget {
    Q_OBJECT

public:
    explicit MatrixPage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    BoardCard m_matrix;
};

} // namespace lab
