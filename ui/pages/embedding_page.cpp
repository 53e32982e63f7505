// Embedding + position = input, with the position waves and the learned table.
#include "core/analysis/neighbours.h"
#include "core/analysis/prediction.h"
#include "core/explanation/words.h"
#include "ui/document/side_job.h"
#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/bar_list.h"
#include "ui/plots/wave_plot.h"
#include "ui/widgets/controls.h"

#include <QComboBox>

namespace lab {
namespace {

using enum Stage;

/// A real model's embedding table is too long to show.
bool showsWholeTable(const Plan& plan)
{
    return (plan.architecture().vocabulary <= 512 || plan.model->isDesigned())
        && plan.architecture().prediction == Prediction::None;
}

/// The head itself, or for cross-attention the decoder's head beside it.
HeadId selfAttending(HeadId head)
{
    head.stack = head.stack == Stack::Cross ? Stack::Decoder : head.stack;
    return head;
}

class EmbeddingPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::EmbeddingPage)

public:
    explicit EmbeddingPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;

private:
    void presentNeighbours(const Snapshot& snapshot);
    void presentRotation(const Snapshot& snapshot);
    /// Returns whether positions act inside the heads, and so are shown as matrices rather than as curves.
    bool presentPositions(const Snapshot& snapshot);

    MatrixCard m_sum;
    QComboBox* m_positions;
    MatrixCard m_table;
    Card* m_waves;
    MatrixCard m_inHeads;
    BarList* m_neighbours;
    Card* m_nearest;
    SideJob* m_job;
};

EmbeddingPage::EmbeddingPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_sum(addMatrices(14))
    , m_positions(makeCombo("positions", tr("Positions"), positionChoices()))
    , m_table(addMatrices())
    , m_waves(addCard(new WavePlot(workspace.results)))
    , m_inHeads(addMatrices())
    , m_neighbours(new BarList("neighbours", tr("Nearest tokens")))
    , m_nearest(addCard(m_neighbours))
    , m_job(new SideJob(workspace.results, this))
{
    m_neighbours->setFocusPolicy(Qt::NoFocus);
    m_sum.card->setControl(m_positions);
    connect(m_positions, &QComboBox::activated, this, [&workspace](int index) {
        workspace.document.changeSettings(
            [index](Settings& settings) { settings.position = static_cast<Positions>(index); });
    });
}

QString EmbeddingPage::purpose(const Snapshot& snapshot) const
{
    const Plan& plan = snapshot.plan();
    if (plan.model->isDesigned())
        return tr(
            "Each word becomes a vector, its embedding. These coordinates are topics, designed to be read. A real "
            "model learns its own, and they have no names.");
    const Positions kind = plan.architecture().positions;
    QString text = kind == Positions::Rotary || kind == Positions::Relative
        ? tr("Each token becomes a vector, its embedding. This model adds no position to it: the heads take care of "
             "the order.")
        : tr("Each token becomes a vector: its embedding says what it means, and its position says where it stands.");
    if (plan.scene.isClassroom() && plan.scene.settings.usesTrainedWeights()
        && !plan.overlay.supplied(HeadId{}[EmbeddingTable]))
        text += u' '
            + tr("This model was trained only to find nouns, so all its nouns sit together: “man” and “bank” are the "
                 "same.");
    return text;
}

void EmbeddingPage::presentNeighbours(const Snapshot& snapshot)
{
    constexpr int count = 8;
    const Trace* known = snapshot.traceToTell({EmbeddingTable});
    const int id = snapshot.plan().tokensOf(snapshot.view.head.stack)[snapshot.reader()].id;
    if (!known) {
        m_job->cancel();
        m_neighbours->present({});
    } else {
        m_job->runIfNew(known->partOf(HeadId{}[Embedding]), {id}, [this, trace = *known, id](const Job& job) {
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

void EmbeddingPage::presentRotation(const Snapshot& snapshot)
{
    MatrixItems items;
    for (const Stage stage : {QRotated, KRotated}) {
        const MatrixId before = snapshot.plan().catalog.at(snapshot[stage]).operands.front();
        items.add({before}, RowLabels).sign("→").add({snapshot[stage]}).nextRow();
    }
    m_inHeads.matrices->present(items);
    const Architecture& model = snapshot.plan().architecture();
    const qsizetype turning = 2 * std::ssize(model.rotaryFrequencies);
    m_inHeads.card->setHeading(0, tr("Positions turn Q and K instead"),
                               turning < model.headSize
                                   ? tr("only the first %1 of %2 coordinates turn").arg(turning).arg(model.headSize)
                                   : tr("a later token turns further"));
}

bool EmbeddingPage::presentPositions(const Snapshot& snapshot)
{
    MatrixItems items;
    switch (snapshot.plan().architecture().positions) {
    case Positions::Rotary: presentRotation(snapshot); return true;
    case Positions::Relative:
        m_inHeads.matrices->present(
            items.add({selfAttending(snapshot.view.head)[PositionBias]}, RowLabels | ColLabels | Legend));
        m_inHeads.card->setHeading(0, tr("Positions are added to the scores instead"),
                                   snapshot.has(PositionBias)
                                       ? tr("learned, by distance")
                                       : tr("in the decoder’s own heads · cross-attention has none"));
        return true;
    case Positions::Learned:
        m_waves->setHeading(0, tr("Learned positions"), {}, tr("select a column of Position to see its curve"));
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
    m_sum.matrices->present(inputItems(snapshot, ColLabels | Legend | scrollsIfLong(snapshot, Input, 7)));
    if (smallTable) {
        m_table.card->setHeading(0, tr("Where embeddings come from"));
        m_table.matrices->present(MatrixItems().add({snapshot[EmbeddingTable]}, RowLabels | ColLabels | Scrolls));
    } else {
        presentNeighbours(snapshot);
    }
    const bool inHeads = presentPositions(snapshot);

    const QList<QRect> rows = down(area, {{0, inHeads ? 0.7 : 1}, {0, 1}});
    const bool designed = snapshot.plan().model->isDesigned(); // it has no positions, and its table needs the room
    const QList<QRect> below = across(rows[1], {{0, 1}, {0, designed ? 0.0 : 2}});
    m_sum.card->place(rows[0]);
    m_table.card->place(smallTable ? below[0] : QRect());
    m_nearest->place(smallTable ? QRect() : below[0]);
    m_waves->place(inHeads || designed ? QRect() : below[1]);
    m_inHeads.card->place(inHeads ? below[1] : QRect());
}

} // namespace

Page describeEmbeddingPage()
{
    return {.name = "embedding",
            .title = QT_TRANSLATE_NOOP("lab", "Embedding"),
            .isFor = [](const Plan& plan) { return plan.catalog.has(HeadId{}[Embedding]); },
            .needs =
                [](const Plan& plan, const View& view) {
                    std::vector ids{selfAttending(view.head)[PositionBias]};
                    if (showsWholeTable(plan))
                        ids.push_back(view.head[EmbeddingTable]);
                    return ids;
                },
            .isHomeOf =
                [](const Plan& plan, Stage stage) {
                    return QList{Embedding, EmbeddingScaled, Position, TokenType, Input, QRotated, KRotated}.contains(
                               stage)
                        || (stage == EmbeddingTable && showsWholeTable(plan));
                },
            .subject = Embedding,
            .make = makePage<EmbeddingPage>};
}

} // namespace lab
