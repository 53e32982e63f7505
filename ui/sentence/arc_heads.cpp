#include "ui/sentence/arc_heads.h"

#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/widgets/controls.h"

#include <QTimer>

namespace lab {
namespace {

constexpr std::array arcChoices{Reach::Model, Reach::Layer, Reach::Head};

} // namespace

ArcHeads::ArcHeads(ViewState& view, const Results& results, QObject* parent)
    : QObject(parent)
    , m_view(view)
    , m_results(results)
    , m_combo(makeCombo("arcHeads", tr("Whose shares the arcs show")))
{
    connect(m_combo, &QComboBox::activated, this, &ArcHeads::choose);
}

void ArcHeads::present(const Snapshot& snapshot, const HeadSurvey* survey, int mainSource)
{
    constexpr std::size_t mostOffered = 6;
    const Plan& plan = snapshot.plan();
    const View& view = snapshot.view;
    m_sharpest = survey ? survey->sharpestFrom(snapshot.reader()) : std::vector<HeadLink>();

    const std::pair reader{plan.tokensOf(view.head.stack), snapshot.reader()};
    const bool chosenByUser = view.head != m_followed && view.head != HeadId{view.head.stack};
    if (m_followedFor.first.isEmpty() && m_view.isSelectedByUser()) // on another page, or in a file
        m_followedFor = reader;
    if (m_results.isCurrent() && !m_sharpest.empty() && view.arcs == Reach::Model && !chosenByUser
        && !m_view.isInspecting() && std::exchange(m_followedFor, reader) != reader) {
        const auto found = std::ranges::find(m_sharpest, mainSource, &HeadLink::col);
        const HeadLink link = found == m_sharpest.end() ? m_sharpest.front() : *found;
        QTimer::singleShot(0, this, [this, link, before = view] { // not while the page is being filled
            if (*m_view == before) {
                m_followed = link.head;
                showLink(link, Reach::Model);
            }
        });
    }

    m_sharpest.resize(std::min(m_sharpest.size(), mostOffered));
    QStringList items{tr("Mean of all heads"), tr("Mean of layer %1").arg(view.head.layer),
                      tr("Only %1").arg(placeName(plan, snapshot[Stage::Shares]))};
    const Axis sources = plan.catalog.at(snapshot[Stage::Shares]).cols;
    for (const HeadLink& link : m_sharpest)
        items << tr("%1 gets %2 in layer %3, head %4")
                     .arg(inQuotes(labelAt(plan, sources, link.col), 12), formatNumber(link.share, {.decimals = 2}),
                          num(link.head.layer), num(link.head.head));
    setItems(m_combo, items, static_cast<int>(std::ranges::find(arcChoices, view.arcs) - arcChoices.begin()));
}

void ArcHeads::choose(int index)
{
    if (index < std::ssize(arcChoices))
        m_view.change([index](View& view) { view.arcs = arcChoices[index]; });
    else
        showLink(HeadLink(m_sharpest[index - arcChoices.size()]), Reach::Head);
}

void ArcHeads::showLink(const HeadLink& link, Reach arcs)
{
    m_view.change([&](View& view) {
        view.arcs = arcs;
        view.head = link.head;
        view.selection = Cell{link.head[Stage::Shares], m_view.focus().reader, link.col};
    });
}

} // namespace lab
