// The selected matrix alone, on the whole page. Any matrix that has no page of its own is shown here.
#include "core/explanation/words.h"
#include "ui/matrix/cell_menu.h"
#include "ui/matrix/word_source.h"
#include "ui/pages/page_widget.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>

namespace lab {
namespace {

using enum Stage;

class MatrixPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::MatrixPage)

public:
    explicit MatrixPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    MatrixCard m_matrix;
};

MatrixPage::MatrixPage(Workspace& workspace) : PageWidget(workspace), m_matrix(addMatrices(14))
{
    QPushButton* back = makeButton(tr("Back to the page"), "backToPage");
    m_matrix.card->setControl(back);
    m_matrix.matrices->setFilling(true);
    connect(back, &QPushButton::clicked, this, [&workspace] { workspace.view.toggleEnlarged(); });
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
    Source source = id == snapshot[Stage::Shares] ? sharesByWordsIfAsked(snapshot) : Source{id};
    QString hint = shortName(id);
    if (vocabulary && rows.size > 2 * leafRows) { // of a real vocabulary, only the leaf with the selected row
        const Span leaf = Blocks{rows.size, leafRows}[snapshot.view.selection->row / leafRows];
        for (int row = leaf.first; row < leaf.end(); ++row)
            source.rows << row;
        hint = tr("rows %1 to %2 of %3 · ").arg(leaf.first).arg(leaf.end() - 1).arg(rows.size) + hint;
    }
    m_matrix.matrices->present(MatrixItems().add(source, RowLabels | ColLabels | Legend | (vocabulary ? Scrolls : 0)));
    const QString place = placeName(snapshot.plan(), id);
    m_matrix.card->setHeading(0, place.isEmpty() ? tr("Up close") : tr("Up close: %1").arg(place), hint,
                              tr("Ctrl+wheel zooms · dragging pans"));
    m_matrix.card->place(area);
}

void MatrixPage::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        workspace().view.toggleEnlarged();
    else
        PageWidget::keyPressEvent(event);
}

} // namespace

Page describeMatrixPage()
{
    return {.name = matrixPage,
            .place = Page::Unlisted,
            .needs = [](const Plan&, const View& view) { return std::vector{view.selection.value().matrix}; },
            .showsWords = true,
            .make = makePage<MatrixPage>};
}

} // namespace lab
