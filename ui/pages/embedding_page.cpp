#include "ui/pages/embedding_page.h"

#include "core/analysis/prediction.h"
#include "core/explanation/words.h"
#include "ui/pages/parts.h"
#include "ui/plots/wave_plot.h"
#include "ui/widgets/controls.h"

namespace lab {

using enum Stage;

EmbeddingPage::EmbeddingPage(Document& document)
    : PageWidget(document)
    , m_sum(addBoard(14))
    , m_positions(makeCombo("positions", tr("Positions"), positionChoices()))
    , m_table(addBoard())
    , m_waves(addCard(new WavePlot(document)))
    , m_inHeads(addBoard())
    , m_neighbours(new BarList("neighbours", tr("Nearest tokens")))
    , m_nearest(addCard(m_neighbours))
    , m_job(new SideJob(document, this))
{
    m_neighbours->setFocusPolicy(Qt::NoFocus);
    m_sum.card->setControl(m_positions);
    connect(m_positions, &QComboBox::activated, this, [&document](int index) {
        document.changeSettings([index](Settings& settings) { settings.position = static_cast<Positions>(index); });
    });
}

QString EmbeddingPage::purpose(const Snapshot& snapshot) const
{
    if (const Positions kind = snapshot.plan().architecture().positions;
        kind == Positions::Rotary || kind == Positions::Relative)
        return tr("Each token becomes a vector, its embedding. This model adds no position to it: the heads take care "
                  "of the order.");
    return tr("Each token becomes a vector: its embedding says what it means, and its position says where it stands.");
}

void EmbeddingPage::presentNeighbours(const Snapshot& snapshot)
{
    constexpr int count = 8;
    const Trace& trace = snapshot.now.trace();
    const int id = snapshot.plan().tokensOf(snapshot.view.head.stack)[readerIn(snapshot)].id;
    if (m_asked.isNew(trace.partOf(HeadId{}[Embedding]), id)) {
        m_job->run([this, trace, id](const Job& job) {
            QList<BarList::Row> rows;
            for (const Neighbour& neighbour : nearestNeighbours(trace, id, count, job))
                rows.append({.label = labelOf(trace.plan().model->tokenizer->textOf(neighbour.id)),
                             .value = neighbour.similarity,
                             .trailing = {formatNumber(neighbour.similarity, {.decimals = 2})}});
            return [this, rows] {
                m_neighbours->present(rows);
                refresh();
            };
        });
    }
    m_neighbours->setStale(m_job->isRunning());
    m_nearest->setHeading(0, tr("Nearest to %1").arg(readerName(snapshot)), tr("by cosine"));
}

bool EmbeddingPage::presentPositions(const Snapshot& snapshot)
{
    Board::Items items;
    switch (snapshot.plan().architecture().positions) {
    case Positions::Rotary:
        items.add({snapshot[Q]}, RowLabels).sign("→").add({snapshot[QRotated]}).nextRow();
        m_inHeads.board->present(items.add({snapshot[K]}, RowLabels).sign("→").add({snapshot[KRotated]}));
        m_inHeads.card->setHeading(0, tr("Positions turn Q and K instead"), tr("a later token turns further"));
        return true;
    case Positions::Relative:
        m_inHeads.board->present(
            items.add({selfAttending(snapshot.view.head)[PositionBias]}, RowLabels | ColLabels | Legend));
        m_inHeads.card->setHeading(0, tr("Positions are added to the scores instead"),
                                   snapshot.has(PositionBias)
                                       ? tr("learned, by distance")
                                       : tr("in the decoder’s own heads · cross-attention has none"));
        return true;
    case Positions::Learned:
        m_waves->setHeading(0, tr("Learned positions"), tr("select a column of Position to see its curve"));
        return false;
    case Positions::Sinusoidal:
        m_waves->setHeading(0, tr("The position waves"), tr("the dots are the numbers of Position"));
        return false;
    case Positions::None: break;
    }
    m_waves->setHeading(0, tr("No positions"), tr("nothing here tells the order of the words"));
    return false;
}

void EmbeddingPage::present(const Snapshot& snapshot, const QRect& area)
{
    const Scene& scene = snapshot.plan().scene;
    const bool smallTable = showsWholeTable(snapshot.plan());
    m_positions->setVisible(scene.isClassroom());
    m_positions->setCurrentIndex(static_cast<int>(scene.settings.position));
    m_sum.card->setHeading(0, tr("Meaning plus position"));
    m_sum.board->present(inputItems(snapshot, ColLabels | Legend | scrollsIfLong(snapshot, Input, 7)));
    if (smallTable) {
        m_table.card->setHeading(0, tr("Where embeddings come from"));
        m_table.board->present(Board::Items().add({snapshot[EmbeddingTable]}, RowLabels | ColLabels | Scrolls));
    } else {
        presentNeighbours(snapshot);
    }
    const bool inHeads = presentPositions(snapshot);

    const QList<QRect> rows = down(area, {{0, inHeads ? 0.7 : 1}, {0, 1}});
    const QList<QRect> below = across(rows[1], {{0, 1}, {0, 2}});
    m_sum.card->place(rows[0]);
    m_table.card->place(smallTable ? below[0] : QRect());
    m_nearest->place(smallTable ? QRect() : below[0]);
    m_waves->place(inHeads ? QRect() : below[1]);
    m_inHeads.card->place(inHeads ? below[1] : QRect());
}

} // namespace lab
