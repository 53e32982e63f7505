#include "ui/pages/page_widget.h"

#include "core/explanation/words.h"
#include "ui/plots/formula_bar.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

namespace lab {
namespace {

constexpr int cardGap = 10;

} // namespace

PageWidget::PageWidget(Workspace& workspace)
    : m_workspace(workspace)
    , m_purpose(makeLabel({}, "", true))
    , m_formula(new FormulaBar(workspace.view, 17))
    , m_empty(makeLabel({}, "title", true))
    , m_cards(new QWidget(this))
{
    m_purpose->setParent(this);
    m_purpose->setIndent(4);
    m_formula->setParent(this);
    m_formula->hide();
    m_empty->setParent(this);
    m_empty->setObjectName("emptyPage");
    m_empty->setAlignment(Qt::AlignCenter);
    m_empty->hide();
}

QString PageWidget::whyEmpty(const Snapshot& snapshot) const
{
    const Entry shares = snapshot.plan().catalog.at(snapshot[Stage::Shares]);
    return shares.rows.size == 0 || shares.cols.size == 0 ? tr("Type a sentence in the box above to see its attention.")
                                                          : QString();
}

void PageWidget::refresh()
{
    const Snapshot* snapshot = m_workspace.results.snapshot();
    if (!snapshot || !isVisible())
        return;
    m_empty->setText(whyEmpty(*snapshot));
    const bool empty = !m_empty->text().isEmpty();
    m_empty->setGeometry(rect());
    m_empty->setVisible(empty);
    m_cards->setVisible(!empty);

    m_purpose->setText(empty ? QString() : purpose(*snapshot));
    m_formula->setVisible(!empty && !litInFormula().isEmpty());
    QSize formula(0, 0);
    if (!m_formula->isHidden()) {
        m_formula->present(*snapshot, litInFormula());
        formula = m_formula->sizeHint().boundedTo({width() / 2, height()});
    }
    const int room = width() - formula.width() - px(8);
    const int tall = m_purpose->text().isEmpty() ? 0 : std::max(m_purpose->heightForWidth(room), formula.height());
    m_purpose->setGeometry(0, 0, room, tall);
    m_formula->setGeometry({QPoint(width() - formula.width(), (tall - formula.height()) / 2), formula});
    m_cards->setGeometry(rect().adjusted(0, tall > 0 ? tall + px(7) : 0, 0, 0));
    if (!empty)
        present(*snapshot, m_cards->rect());
}

bool PageWidget::shows(const MatrixId& id) const
{
    return std::ranges::any_of(findChildren<MatrixView*>(), [&](const MatrixView* view) {
        const Source whole{view->source().id};
        return view->isVisibleTo(this) && view->source().kind == Source::Numbers && whole.placeOf({id});
    });
}

void PageWidget::resizeEvent(QResizeEvent*)
{
    refresh();
}

Card* PageWidget::addCard(QWidget* body)
{
    return new Card(body, m_cards);
}

PageWidget::MatrixCard PageWidget::addMatrices(int textPixels)
{
    auto* matrices = new MatrixGroup(m_workspace, textPixels);
    return {matrices, addCard(matrices)};
}

QString PageWidget::readerName(const Snapshot& snapshot)
{
    return nameAt(snapshot.plan(), snapshot.plan().catalog.at(snapshot[Stage::Shares]).rows, snapshot.reader());
}

QList<QRect> PageWidget::across(const QRect& area, const QList<Demand>& demands)
{
    return split(area, Qt::Horizontal, demands, px(cardGap));
}

QList<QRect> PageWidget::down(const QRect& area, const QList<Demand>& demands)
{
    return split(area, Qt::Vertical, demands, px(cardGap));
}

} // namespace lab
