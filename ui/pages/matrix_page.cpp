#include "ui/pages/matrix_page.h"

#include "core/explanation/words.h"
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
    return snapshot.view.selection ? definitionOf(snapshot.view.selection->matrix.stage) : QString();
}

void MatrixPage::present(const Snapshot& snapshot, const QRect& area)
{
    if (!snapshot.view.selection)
        return;
    constexpr int leafRows = 256;
    const MatrixId id = snapshot.view.selection->matrix;
    const Axis rows = snapshot.plan().catalog.at(id).rows;
    const bool vocabulary = rows.kind == Axis::Vocabulary;
    Source source = id == snapshot[Stage::Shares] ? sharesSource(snapshot) : Source{id};
    QString hint = tr("Ctrl+wheel zooms · dragging pans");
    if (vocabulary && rows.size > 2 * leafRows) { // of a real vocabulary, only the leaf with the selected row
        const Span leaf = Blocks{rows.size, leafRows}[snapshot.view.selection->row / leafRows];
        for (int row = leaf.first; row < leaf.end(); ++row)
            source.rows << row;
        hint = tr("rows %1 to %2 of %3 · ").arg(leaf.first).arg(leaf.end() - 1).arg(rows.size) + hint;
    }
    m_matrix.board->present(Board::Items().add(source, RowLabels | ColLabels | Legend | (vocabulary ? Scrolls : 0)));
    const QString place = placeName(snapshot.plan(), id);
    m_matrix.card->setHeading(0, place.isEmpty() ? tr("Up close") : tr("Up close: %1").arg(place),
                              hint + " · " + shortName(id));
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
