#include "ui/pages/heads_page.h"

#include "core/explanation/words.h"
#include "ui/matrix/cell_menu.h"
#include "ui/plots/read_lines.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace lab {

using enum Stage;

HeadsPage::HeadsPage(Document& document)
    : PageWidget(document)
    , m_grid(new HeadGrid(document))
    , m_effects(new EffectsPanel(document))
    , m_all(addCard(together({m_grid, m_effects})))
    , m_showEffects(makeButton(tr("Effect on prediction"), "effects"))
    , m_find(makeCombo("find", tr("Find a head"),
                       {tr("Find a head…"), tr("Find: previous token"), tr("Find: first token"), tr("Find: induction"),
                        tr("Find: selected cell")}))
    , m_hideFirst(makeButton(tr("Hide first column"), "hideFirst"))
    , m_head(addBoard())
    , m_mean(makeCombo("mean", tr("Which shares"), {tr("Its shares"), tr("Mean of layer"), tr("Mean of all")}))
    , m_off(makeButton({}, "headOff"))
    , m_lines(addCard(new ReadLines(document)))
    , m_cells(addCard(m_effects->cellList()))
    , m_job(new SideJob(document, this))
{
    m_hideFirst->setCheckable(true);
    m_hideFirst->setToolTip(
        plainTip(tr("Many heads rest on the first token. Hiding it shows the rest, and changes no number.")));
    m_find->setToolTip(
        plainTip(tr("Ranks the heads by their mean share of the previous token, of the first token, of the token "
                    "that followed the same word earlier (induction), or by the selected cell.")));
    m_showEffects->setCheckable(true);
    m_showEffects->setToolTip(plainTip(
        tr("Which heads matter most? Switches each head off in turn, and shows what that does to the prediction.")));
    m_all->setControl(together({m_effects->stopButton(), m_effects->tokenCombo(), m_hideFirst, m_find, m_showEffects}));
    m_head.card->setControl(together({m_mean, m_off}));

    connect(m_find, &QComboBox::activated, this, [this] {
        m_goToBest = true;
        refresh();
    });
    connect(m_showEffects, &QPushButton::clicked, this, &PageWidget::refresh);
    connect(m_effects, &EffectsPanel::advanced, this, &PageWidget::refresh);
    connect(m_mean, &QComboBox::activated, this, &PageWidget::refresh);
    connect(m_hideFirst, &QPushButton::clicked, this,
            [&document](bool on) { document.changeView([on](View& view) { view.hideFirst = on; }); });
    connect(m_off, &QPushButton::clicked, this, [&document] { toggleHead(document); });
}

bool HeadsPage::shows(const MatrixId& id) const
{
    return (id.stage == Logits && m_effects->isVisible()) || PageWidget::shows(id);
}

std::optional<HeadTrait> HeadsPage::trait() const
{
    return m_find->currentIndex() > 0 ? std::optional(static_cast<HeadTrait>(m_find->currentIndex() - 1))
                                      : std::nullopt;
}

bool HeadsPage::keepSurveyCurrent(const Snapshot& snapshot)
{
    const Trace& trace = snapshot.now.trace();
    const Stack stack = snapshot.view.head.stack;
    HeadSurvey::Options options{.stack = stack, .hideFirst = snapshot.view.hideFirst};
    if (trait() == HeadTrait::Cell)
        options.cell = {document().focus().reader, document().focus().source};
    // Parts are shared only from the front, so the last one stands for them all.
    const Trace::Part last = trace.partOf(HeadId{stack, snapshot.plan().architecture().layersOf(stack) - 1}[Result]);
    if (!last)
        return false;
    if (m_asked.isNew(last, options)) {
        m_job->run([this, trace, options, previous = m_survey](const Job& job) {
            return [this,
                    survey = std::make_shared<const HeadSurvey>(HeadSurvey::of(trace, options, previous.get(), job))] {
                m_survey = survey;
                refresh();
            };
        });
    }
    return m_survey && m_survey->options == options && m_survey->layers.back().part == last;
}

void HeadsPage::presentGrid(const Snapshot& snapshot, bool current)
{
    constexpr int mostFound = 5;
    QList<HeadId> found;
    QString hint;
    if (const std::optional<HeadTrait> wanted = trait(); wanted && m_survey && snapshot.view.veil.covers.empty()) {
        const std::vector<std::pair<HeadId, double>> ranking = m_survey->ranking(*wanted);
        for (int rank = 0; rank < std::min<int>(mostFound, std::ssize(ranking)); ++rank)
            found << ranking[rank].first;
        if (current && !ranking.empty())
            hint = tr("best: %1 · share %2")
                       .arg(placeName(snapshot.plan(), found.first()[Shares]),
                            formatNumber(ranking.front().second, {.decimals = 2}));
        else if (current)
            hint = wanted == HeadTrait::Induction ? tr("needs a word that occurs twice") : tr("none can be told here");
    }
    if (current && std::exchange(m_goToBest, false) && !found.isEmpty())
        QTimer::singleShot(0, this, [this, best = found.first()] { document().showHead(best); });
    m_hideFirst->setChecked(snapshot.view.hideFirst);
    m_grid->setColouring({});
    m_grid->present(m_survey, found, !current || document().isStale());
    m_all->setHeading(0, tr("All heads"), hint);
}

void HeadsPage::presentHead(const Snapshot& snapshot, bool current)
{
    const HeadId head = snapshot.view.head;
    const bool off = isSwitchedOff(snapshot.plan(), head);
    Source source = sharesSource(snapshot);
    if (m_mean->currentIndex() > 0) {
        const bool all = m_mean->currentIndex() == 2;
        source.kind = Source::Mean;
        source.title = all ? tr("Mean share of all heads") : tr("Mean share of layer %1").arg(head.layer);
        if (current) {
            source.mean = all ? m_survey->mean : m_survey->layers[head.layer].mean;
            source.meanMask = all ? m_survey->mask : m_survey->layers[head.layer].mask;
        }
    }
    if (source.kind == Source::Numbers)
        source.tag = off ? tr("switched off: its output is 0") : tr("Space cuts the selected cell");
    m_head.board->present(Board::Items().add(source, RowLabels | ColLabels | Legend));

    m_off->setText(off ? tr("Switch head on") : tr("Switch head off"));
    QString place = placeName(snapshot.plan(), snapshot[Shares]);
    place.replace(0, 1, place.left(1).toUpper());
    m_head.card->setHeading(0, place);
    m_lines->setHeading(0, tr("Who reads whom"));
}

bool HeadsPage::chooseMode(const Snapshot& snapshot)
{
    const bool offered = !snapshot.plan().predicted.isEmpty() && !snapshot.hides(Logits);
    const bool effects = offered && m_showEffects->isChecked();
    m_showEffects->setVisible(offered);
    m_effects->setVisible(effects);
    m_effects->tokenCombo()->setVisible(effects);
    m_find->setVisible(!effects);
    m_hideFirst->setVisible(!effects);
    if (effects)
        m_effects->follow(snapshot);
    else
        m_effects->stopButton()->hide();
    return effects;
}

void HeadsPage::presentEffects(const Snapshot& snapshot)
{
    m_effects->present(snapshot);
    m_grid->setColouring(m_effects->colouring(snapshot));
    m_grid->present(m_survey, {}, false);
    m_all->setHeading(0, m_effects->title(), m_effects->headsHint());
    if (isSwitchedOff(snapshot.plan(), snapshot.view.head))
        m_cells->setHeading(0, tr("This head is off, so no cell matters"));
    else
        m_cells->setHeading(0, tr("Which cell of %1 matters most?").arg(readerName(snapshot)), m_effects->cellsHint());
}

void HeadsPage::placeCards(const Snapshot& snapshot, const QRect& area, bool effects)
{
    const int layers = snapshot.plan().architecture().layersOf(snapshot.view.head.stack);
    const bool deep = layers > 8 && (effects || area.height() >= px(700));
    const QList<QRect> rows = down(area, {{0, deep ? 1.15 : layers == 1 && !effects ? 0.6 : 1}, {0, 1}});
    const double right = effects ? 0.42 : 0.32;
    const QList<QRect> below = across(rows[1], {{0, 1 - right}, {0, right}});
    m_effects->setFixedWidth(std::max(px(290), area.width() * 3 / 10));
    m_all->place(rows[0]);
    m_grid->parentWidget()->layout()->activate();
    m_head.card->place(below[0]);
    m_lines->place(effects ? QRect() : below[1]);
    m_cells->place(effects ? below[1] : QRect());
}

void HeadsPage::present(const Snapshot& snapshot, const QRect& area)
{
    const bool current = keepSurveyCurrent(snapshot);
    const bool effects = chooseMode(snapshot);
    presentHead(snapshot, current);
    placeCards(snapshot, area, effects);
    if (effects)
        presentEffects(snapshot);
    else
        presentGrid(snapshot, current);
}

} // namespace lab
