#include "ui/pages/embedding_page.h"

#include "ui/pages/parts.h"
#include "ui/plots/wave_plot.h"
#include "ui/widgets/controls.h"

namespace lab {

using enum Stage;

EmbeddingPage::EmbeddingPage(Document& document)
    : PageWidget(document)
    , m_sum(addBoard(14))
    , m_positions(makeCombo("positions", tr("Positions"),
                            {tr("Positions on: waves"), tr("Positions on: rotary"), tr("Positions off")}))
    , m_table(addBoard())
    , m_waves(addCard(new WavePlot(document)))
    , m_rotation(addBoard())
{
    m_sum.card->setControl(m_positions);
    connect(m_positions, &QComboBox::activated, this, [&document](int index) {
        document.changeSettings([index](Settings& settings) { settings.position = static_cast<Positions>(index); });
    });
}

QString EmbeddingPage::purpose(const Snapshot&) const
{
    return tr("Each token becomes a vector: its embedding says what it means, and its position says where it stands.");
}

void EmbeddingPage::present(const Snapshot& snapshot, const QRect& area)
{
    const Scene& scene = document().plan().scene;
    const Positions positions = snapshot.plan().architecture().positions;
    const bool rotary = positions == Positions::Rotary;
    m_positions->setVisible(scene.isClassroom());
    m_positions->setCurrentIndex(static_cast<int>(scene.settings.position));

    m_sum.card->setHeading(0, tr("Meaning plus position"));
    m_sum.board->present(inputItems(snapshot, ColLabels | Legend | scrollsIfLong(snapshot, Input, 7)));
    m_table.card->setHeading(0, tr("Where embeddings come from"));
    m_table.board->present(Board::Items().add({snapshot[EmbeddingTable]}, RowLabels | ColLabels | Scrolls));

    if (rotary) {
        Board::Items items;
        items.add({snapshot[Q]}, RowLabels).sign("→").add({snapshot[QRotated]}).nextRow();
        m_rotation.board->present(items.add({snapshot[K]}, RowLabels).sign("→").add({snapshot[KRotated]}));
        m_rotation.card->setHeading(0, tr("Positions turn Q and K instead"), tr("a later token turns further"));
    } else if (positions == Positions::None) {
        m_waves->setHeading(0, tr("No positions"), tr("nothing tells the model the order of the words"));
    } else {
        m_waves->setHeading(0, tr("The position waves"), tr("the dots are the numbers of Position"));
    }

    const QList<QRect> rows = down(area, {{0, rotary ? 0.8 : 1}, {0, 1}});
    const QList<QRect> below = across(rows[1], {{0, 1}, {0, 2}});
    m_sum.card->place(rows[0]);
    m_table.card->place(below[0]);
    m_waves->place(rotary ? QRect() : below[1]);
    m_rotation.card->place(rotary ? below[1] : QRect());
}

} // namespace lab
