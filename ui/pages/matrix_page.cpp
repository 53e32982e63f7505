#include "ui/pages/matrix_page.h"

#include "ui/matrix/cell_menu.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>

namespace lab {

MatrixPage::MatrixPage(Document& document) : PageWidget(document), m_matrix(addBoard(14))
{
    QPushButton* back = makeButton(tr("Back to the page"), "backToPage");
    m_matrix.card->setControl(back);
    m_matrix.board->setFilling(true);
    connect(back, &QPushButton::clicked, this, [&document] { toggleEnlarged(document); });
}

QString MatrixPage::purpose(const Snapshot& snapshot) const
{
    return snapshot.view.selection ? meaningOf(snapshot.view.selection->matrix.stage) : QString();
}

void MatrixPage::present(const Snapshot& snapshot, const QRect& area)
{
    if (!snapshot.view.selection)
        return;
    const MatrixId id = snapshot.view.selection->matrix;
    const bool longTable = snapshot.plan().catalog.at(id).rows.kind == Axis::Vocabulary;
    m_matrix.board->present(Board::Items().add(id == snapshot[Stage::Shares] ? sharesSource(snapshot) : Source{id},
                                               RowLabels | ColLabels | Legend | (longTable ? Scrolls : 0)));
    m_matrix.card->setHeading(0, fullName(id), tr("Ctrl+wheel zooms · dragging pans"));
    m_matrix.card->place(area);
}

void MatrixPage::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        toggleEnlarged(document());
    else
        PageWidget::keyPressEvent(event);
}

} // namespace lab
