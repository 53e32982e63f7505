// All heads at a glance, ways to find the ones that matter, and the chosen head as a heatmap and as lines.
#include "core/base/text.h"
#include "core/editing/cells.h"
#include "core/explanation/caption.h"
#include "core/explanation/words.h"
#include "ui/document/survey_job.h"
#include "ui/effects/effects_panel.h"
#include "ui/matrix/cell_menu.h"
#include "ui/pages/page_widget.h"
#include "ui/plots/head_grid.h"
#include "ui/plots/read_lines.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>

namespace lab {
namespace {

using enum Stage;

QString titleOfMean(Reach mean)
{
    return mean == Reach::Head ? tr("Its shares") : mean == Reach::Layer ? tr("Mean of layer") : tr("Mean of all");
}

class HeadsPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::HeadsPage)

public:
    explicit HeadsPage(Workspace& workspace);

    /// While effects are shown, a click in the prediction picks their token, and so stays on this page.
    bool shows(const MatrixId& id) const override;

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    std::optional<HeadTrait> trait() const;
    void fillShowMenu();
    void presentGrid(const Snapshot& snapshot, bool current);
    void presentHead(const Snapshot& snapshot, bool current);
    /// Shows the controls of one mode or the other, and returns whether it is that of effects.
    bool chooseMode(const Snapshot& snapshot);
    void presentEffects(const Snapshot& snapshot);
    void placeCards(const Snapshot& snapshot, const QRect& area, bool effects);

    HeadGrid* m_grid;
    EffectsPanel* m_effects;
    QLabel* m_found; ///< takes the card's hint where its heading has no room
    Card* m_all;
    QPushButton* m_showEffects;
    QComboBox* m_find;
    MatrixCard m_head;
    QMenu* m_showMenu;
    QPushButton* m_show;
    QPushButton* m_off;
    Card* m_lines;
    Card* m_cells;
    SurveyJob* m_job;
    Reach m_mean = Reach::Head; ///< whose shares the head's card shows
    bool m_goToBest = false;
};

HeadsPage::HeadsPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_grid(new HeadGrid(workspace.view))
    , m_effects(new EffectsPanel(workspace))
    , m_found(makeLabel({}, "muted"))
    , m_all(addCard(together({m_grid, m_effects})))
    , m_showEffects(makeButton(tr("Effect on prediction"), "effects"))
    , m_find(makeCombo("find", tr("Find a head"),
                       {tr("Find a head…"), tr("Find: previous token"), tr("Find: first token"), tr("Find: induction"),
                        tr("Find: selected cell"), tr("Find: most focused")}))
    , m_head(addMatrices())
    , m_showMenu(new QMenu(this))
    , m_show(makeMenuButton({}, "showShares", m_showMenu))
    , m_off(makeButton({}, "headOff"))
    , m_lines(addCard(new ReadLines(workspace.results, workspace.view)))
    , m_cells(addCard(m_effects->cellList()))
    , m_job(new SurveyJob(workspace.results, this))
{
    m_found->setParent(m_all);
    m_find->setToolTip(
        plainTip(tr("Colours each head by its mean share of the previous token, of the first token, of the token that "
                    "followed the same word earlier (induction), by the selected cell, or by its focus: 1 − a row’s "
                    "entropy ÷ that of even shares.")));
    m_showEffects->setCheckable(true);
    m_showEffects->setToolTip(plainTip(
        tr("Which heads matter most? Switches each head off in turn, and shows what that does to the prediction.")));
    m_all->setControl(together({m_effects->stopButton(), m_effects->tokenCombo(), m_find, m_showEffects}));
    m_head.card->setControl(together({m_show, m_off}));

    connect(m_find, &QComboBox::activated, this, [this] {
        m_goToBest = true;
        refresh();
    });
    connect(&workspace.document, &Document::replaced, this, [this] { // such as by a lesson's next step
        m_find->setCurrentIndex(0);
        m_mean = Reach::Head;
        m_showEffects->setChecked(false);
    });
    connect(m_job, &SurveyJob::finished, this, &PageWidget::refresh);
    connect(m_showEffects, &QPushButton::clicked, this, &PageWidget::refresh);
    connect(m_effects, &EffectsPanel::advanced, this, &PageWidget::refresh);
    connect(m_showMenu, &QMenu::aboutToShow, this, &HeadsPage::fillShowMenu);
    connect(m_off, &QPushButton::clicked, this, [&workspace] { toggleHead(workspace); });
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

void HeadsPage::fillShowMenu()
{
    ViewState& view = workspace().view;
    const auto addSwitch = [&](const QString& text, const QString& name, bool on, const std::function<void()>& toggle) {
        QAction* action = m_showMenu->addAction(menuText(text), this, toggle);
        action->setObjectName(name);
        action->setCheckable(true);
        action->setChecked(on);
        return action;
    };
    m_showMenu->clear();
    for (const Reach mean : {Reach::Head, Reach::Layer, Reach::Model}) {
        addSwitch(titleOfMean(mean), "mean" + QString::number(static_cast<int>(mean)), mean == m_mean, [this, mean] {
            m_mean = mean;
            refresh();
        });
    }
    m_showMenu->addSeparator();
    addSwitch(tr("Weight shares by the length of value · Wo"), "weighted", view->weighted, [&view] {
        view.change([](View& changed) { changed.weighted = !changed.weighted; });
    })->setEnabled(view.plan().catalog.has(view->head[V]));
    m_showMenu->addSeparator();
    const Axis sources = view.plan().catalog.at(view->head[Shares]).cols;
    std::set<int> cols = view->hiddenColumns;
    cols.insert({0, view.focus().source});
    cols.erase(cols.lower_bound(sources.size), cols.end());
    for (const int col : cols)
        addSwitch(tr("Hide column %1").arg(nameAt(view.plan(), sources, col)), "hideColumn" + QString::number(col),
                  view->hiddenColumns.contains(col), [&view, col] { view.toggleColumn(col); });
    m_showMenu->addAction(tr("Select a cell to hide its column"))->setEnabled(false);
}

void HeadsPage::presentGrid(const Snapshot& snapshot, bool current)
{
    const std::optional<HeadTrait> wanted = trait();
    const std::shared_ptr<const HeadSurvey>& survey = m_job->survey();
    const HeadSurvey::Ranking ranking = wanted && survey && current ? survey->ranking(*wanted) : HeadSurvey::Ranking();
    QString hint;
    if (!ranking.empty())
        hint = (wanted == HeadTrait::Focus ? tr("best: %1 · focus %2") : tr("best: %1 · share %2"))
                   .arg(placeName(snapshot.plan(), ranking.front().first[Shares]),
                        formatNumber(ranking.front().second, {.decimals = 2}));
    else if (wanted && current)
        hint = wanted == HeadTrait::Induction ? tr("needs a word that occurs twice") : tr("none can be told here");
    else if (snapshot.plan().architecture().headsPerKey > 1)
        hint = tr("a line joins heads that share keys and values");
    if (current && std::exchange(m_goToBest, false) && !ranking.empty())
        QTimer::singleShot(0, this, [this, best = ranking.front().first] { workspace().view.showHead(best); });
    m_grid->presentSurvey(survey, wanted, (!current && survey) || workspace().results.isStale(),
                          !SurveyJob::isAllowedFor(snapshot));
    m_all->setHeading(0, tr("All heads"), m_found->isHidden() ? hint : QString());
    m_found->setText(hint);
}

void HeadsPage::presentHead(const Snapshot& snapshot, bool current)
{
    const HeadId head = snapshot.view.head;
    const bool off = isSwitchedOff(snapshot.plan(), head);
    Source source = sharesSource(snapshot);
    const bool surveyed = SurveyJob::isAllowedFor(snapshot);
    m_show->setText(titleOfMean(surveyed ? m_mean : Reach::Head));
    source.weighted = surveyed && snapshot.view.weighted && snapshot.has(V);
    if (m_mean != Reach::Head && surveyed) {
        const bool all = m_mean == Reach::Model;
        source.kind = Source::Mean;
        source.title = all ? tr("Mean share of all heads") : tr("Mean share of layer %1").arg(head.layer);
        if (current) {
            source.mean = all ? m_job->survey()->mean : m_job->survey()->layers[head.layer].mean;
            source.meanMask = all ? m_job->survey()->mask : m_job->survey()->layers[head.layer].mask;
        }
    } else if (source.weighted) {
        source.kind = Source::Mean;
        source.ofOneHead = true;
        source.title = tr("Share");
        if (current && snapshot.isReady(source.id)) {
            const Table lengths = m_job->survey()->layers[head.layer].heads[head.head].lengths.cast<double>();
            source.mean = Grid(Table(snapshot.grid(source.id).roughTable() * lengths.row(0).asDiagonal()));
            source.meanMask = snapshot.grid(head[Mask]);
        }
    }
    if (source.weighted)
        source.title
            = (snapshot.has(Wo) ? tr("%1 × length of value · Wo") : tr("%1 × length of value")).arg(source.title);
    if (source.kind == Source::Numbers && off)
        source.tag = tr("switched off: its output is 0");
    m_head.matrices->present(MatrixItems().add(source, RowLabels | ColLabels | Legend));

    m_off->setVisible(snapshot.has(Output));
    m_off->setText(off ? tr("Switch head on") : tr("Switch head off"));
    QString place = placeName(snapshot.plan(), snapshot[Shares]);
    place.replace(0, 1, place.left(1).toUpper());
    m_head.card->setHeading(0, place, {},
                            source.kind == Source::Numbers ? tr("Space cuts the selected cell") : QString());
    m_lines->setHeading(0, tr("Who reads whom"));
}

bool HeadsPage::chooseMode(const Snapshot& snapshot)
{
    const Trace* trace = snapshot.traceToTell({Logits});
    const bool offered = trace && !snapshot.plan().predicted.isEmpty() && !snapshot.plan().lacksMask()
        && snapshot.plan().architecture().prediction != Prediction::Score;
    const bool effects = offered && m_showEffects->isChecked();
    m_showEffects->setVisible(offered);
    m_effects->setVisible(effects);
    m_effects->tokenCombo()->setVisible(effects);
    m_find->setVisible(!effects);
    if (effects)
        m_effects->follow(snapshot, *trace);
    else
        m_effects->stopButton()->hide();
    return effects;
}

void HeadsPage::presentEffects(const Snapshot& snapshot)
{
    m_effects->present(snapshot);
    m_grid->presentEffects(m_effects->colouring(snapshot));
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
    const int readers = snapshot.plan().catalog.at(snapshot[Shares]).rows.size;
    const bool beside = !effects && area.width() >= px(930) && readers <= mostAlwaysLabelled
        && rows[1].height() < px(130 + (13 * readers)); // so that every row has room for its label
    m_found->setVisible(beside);
    if (beside) {
        const QList<QRect> columns = across(area, {{0, 1}, {0, 1}});
        m_all->place(columns[0]);
        QWidget* body = m_grid->parentWidget();
        body->resize(body->width(), body->height() - px(22));
        body->layout()->activate();
        m_found->setGeometry(body->x(), body->geometry().bottom() + 1, body->width(), px(20));
        m_head.card->place(columns[1]);
        m_lines->place({});
        m_cells->place({});
        return;
    }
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
    HeadSurvey::Options options{.stack = snapshot.view.head.stack,
                                .focus = trait() == HeadTrait::Focus,
                                .hiddenColumns = snapshot.view.hiddenColumns,
                                .folded = snapshot.folded(),
                                .weighted = snapshot.view.weighted && snapshot.has(V)};
    if (trait() == HeadTrait::Cell)
        options.cell = {snapshot.reader(), snapshot.source()};
    const bool current = m_job->keepCurrent(snapshot, options);
    const bool effects = chooseMode(snapshot);
    presentHead(snapshot, current);
    placeCards(snapshot, area, effects);
    if (effects)
        presentEffects(snapshot);
    else
        presentGrid(snapshot, current);
    const QString measure = effects ? tr("effect") : m_find->currentText();
    Card::Exported exported;
    if (!m_grid->showsThumbnails())
        exported.table = [this, measure] { return m_grid->currentTable(measure); };
    if (exported.table && !effects)
        exported.caption = QStringList{measure} + captionOf(snapshot.plan(), {}, snapshot[Shares], snapshot.hidden());
    m_all->setExported(exported);
}

} // namespace

Page describeHeadsPage()
{
    return {.name = "heads",
            .title = QT_TRANSLATE_NOOP("lab", "Heads"),
            .side = Page::PredictionFirst,
            .isFor = [](const Plan& plan) { return plan.architecture().heads * plan.architecture().layers > 1; },
            .make = makePage<HeadsPage>};
}

} // namespace lab
