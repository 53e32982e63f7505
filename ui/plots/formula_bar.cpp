#include "ui/plots/formula_bar.h"

#include "core/base/text.h"
#include "core/editing/cells.h"
#include "ui/matrix/source.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QPainter>

namespace lab {
namespace {

constexpr double partGap = 0.36; // in sizes of the type

QFont formulaFont(int pixels)
{
    return fontOf(pixels, QFont::DemiBold);
}

} // namespace

FormulaBar::FormulaBar(ViewState& view, int textPixels) : m_view(view), m_textPixels(textPixels)
{
    setObjectName("formula");
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setToolTip(
        plainTip(tr("Q holds the queries, K the keys and V the values; d is the number of coordinates in a query. "
                    "Each part leads to its page.")));
}

void FormulaBar::present(const Snapshot& snapshot, const QList<Stage>& lit)
{
    using enum Stage;
    const Architecture& model = snapshot.plan().architecture();
    const Stage result = snapshot.has(Output) ? Output : Shares;
    QList<Part> parts{{titleOf(result), result}, {"=", result, true}, {tr("softmax") + u'(', Shares}};
    if (snapshot.has(Dots))
        parts << Part{"Q", Q} << Part{"·", Dots, true} << Part{"Kᵀ", K};
    else
        parts << Part{titleOf(Scores), Scores};
    if (snapshot.has(Dots) && model.divideByRoot)
        parts << Part{"÷ √d", Scores};
    if (model.divideByLayer && snapshot.view.head.layer > 0)
        parts << Part{"÷ " + num(snapshot.view.head.layer + 1), Scores, true};
    if (snapshot.has(PositionBias))
        parts << Part{tr("+ bias"), Scores};
    if (const double scale = scaleOf(snapshot.plan(), snapshot.view.head); scale != 1) {
        if (snapshot.has(PositionBias)) {
            parts.insert(3, {"(", Scores, true});
            parts << Part{")", Scores, true};
        }
        parts << Part{"× " + (snapshot.hides(Scale) ? "?" : formatTyped(scale)), Rescaled};
    }
    parts << Part{")", Shares, true};
    if (snapshot.has(Output))
        parts << Part{"·", Output, true} << Part{"V", V};
    if (parts == m_parts && lit == m_lit)
        return;

    m_parts = parts;
    m_lit = lit;
    m_current = std::min(m_current, parts.size() - 1);
    QStringList texts;
    std::ranges::transform(parts, std::back_inserter(texts), &Part::text);
    setAccessibleName(texts.join(u' '));
    updateGeometry();
    update();
}

double FormulaBar::widthAt(int pixels) const
{
    double total = pixels;
    for (const Part& part : m_parts)
        total += textWidth(formulaFont(pixels), part.text) + (partGap * pixels);
    return total;
}

QSize FormulaBar::sizeHint() const
{
    return {qCeil(widthAt(px(m_textPixels))), px(m_textPixels * 1.8)};
}

int FormulaBar::fittingPixels() const
{
    int pixels = std::min(px(m_textPixels), height() * 3 / 5);
    while (pixels > px(13) && widthAt(pixels) > width())
        --pixels;
    return pixels;
}

QList<QRectF> FormulaBar::partRects() const
{
    const int pixels = fittingPixels();
    QList<QRectF> rects;
    double left = (width() - widthAt(pixels) + pixels) / 2;
    for (const Part& part : m_parts) {
        rects << QRectF(left, (height() - (1.45 * pixels)) / 2,
                        textWidth(formulaFont(pixels), part.text) + (partGap * pixels), 1.45 * pixels);
        left = rects.last().right();
    }
    return rects;
}

QRectF FormulaBar::rectOf(Stage stage) const
{
    return partRects().value(std::ranges::find(m_parts, stage, &Part::stage) - m_parts.begin());
}

void FormulaBar::paintEvent(QPaintEvent*)
{
    const Theme& t = theme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool focused = hasFocus() && !isInPicture(*this);
    painter.setPen(focused ? t.accentText : t.border);
    painter.setBrush(m_lit.isEmpty() ? t.window : t.card);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), px(9), px(9));

    const QList<QRectF> rects = partRects();
    const auto isLit = [&](qsizetype index) { return index < m_parts.size() && m_lit.contains(m_parts[index].stage); };
    painter.setPen(t.selection);
    painter.setBrush(t.highlight);
    QRectF run;
    for (qsizetype index = 0; index < m_parts.size(); ++index) {
        run |= isLit(index) ? rects[index] : QRectF();
        if (isLit(index) && !isLit(index + 1))
            painter.drawRoundedRect(std::exchange(run, {}), px(5), px(5));
    }
    painter.setFont(formulaFont(fittingPixels()));
    for (qsizetype index = 0; index < m_parts.size(); ++index) {
        const Part& part = m_parts[index];
        const QColor own = part.isSign && part.text != ")" ? t.text : t.titleColour(part.stage);
        painter.setPen(m_lit.isEmpty() || isLit(index) ? own : t.muted);
        writeText(painter, rects[index], Qt::AlignCenter, part.text);
    }
    if (focused && m_current >= 0)
        painter.fillRect(QRectF(rects[m_current].bottomLeft(), QSizeF(rects[m_current].width(), px(2))), t.accentText);
}

void FormulaBar::goTo(Stage stage)
{
    const Plan& plan = m_view.plan();
    if (!plan.catalog.has(m_view->head[stage])) // the numbers on screen can be those of an earlier scene
        return;
    if (const Cell cell = cellInFocus(plan, m_view.focus(), m_view->head[stage]); plan.has(cell))
        m_view.select(cell);
    if (m_view->page == slidePage)
        m_view.change([stage](View& view) { view.slide = stage; });
    else
        m_view.showPage(homeOf(m_view.pages(), plan, stage).name);
}

void FormulaBar::mousePressEvent(QMouseEvent* event)
{
    const QList<QRectF> rects = partRects();
    for (qsizetype index = 0; index < rects.size(); ++index) {
        if (event->button() == Qt::LeftButton && rects[index].contains({event->position().x(), height() / 2.0})) {
            goTo(m_parts[index].stage);
            return;
        }
    }
}

void FormulaBar::keyPressEvent(QKeyEvent* event)
{
    const int step = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    if (step != 0) {
        qsizetype next = m_current + step;
        while (m_parts.value(next).isSign)
            next += step;
        m_current = next >= 0 && next < m_parts.size() ? next : m_current;
        update();
    } else if (QList{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space}.contains(event->key()) && m_current >= 0) {
        goTo(m_parts[m_current].stage);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace lab
