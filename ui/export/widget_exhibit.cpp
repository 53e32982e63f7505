// Cards, plots and pages as exhibits: the widgets paint themselves onto the picture.
#include "core/base/text.h"
#include "core/explanation/caption.h"
#include "ui/export/exhibit.h"
#include "ui/pages/page_stack.h"
#include "ui/plots/head_grid.h"
#include "ui/theme/theme.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QPainter>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>

namespace lab {
namespace {

/// What a card's hint says about the picture, without what it says about the mouse and the keys.
QString factsIn(const QString& hint)
{
    //: The words by which an instruction is known.
    const QRegularExpression gesture(tr("click|drag|select|paint|wheel|Space"));
    QStringList clauses = hint.split(" · ");
    clauses.removeIf([&](const QString& clause) { return clause.contains(gesture); });
    return clauses.join(" · ");
}

/// The views in a widget that scroll by pixels, and so show everything once they are large enough.
QList<QScrollBar*> scrollBarsIn(QWidget& widget, Qt::Orientation orientation)
{
    QList<QAbstractScrollArea*> areas = widget.findChildren<QAbstractScrollArea*>();
    areas << qobject_cast<QAbstractScrollArea*>(&widget);
    QList<QScrollBar*> bars;
    for (const QAbstractScrollArea* area : areas) {
        if (area && area->isVisible() && !qobject_cast<const QAbstractItemView*>(area))
            bars << (orientation == Qt::Vertical ? area->verticalScrollBar() : area->horizontalScrollBar());
    }
    return bars;
}

/// Runs `work`, which may resize the widget, and then puts it back as it was.
void borrow(QWidget& widget, const std::function<void()>& work)
{
    QHash<QScrollBar*, int> scrolled;
    for (QScrollBar* bar : scrollBarsIn(widget, Qt::Horizontal) + scrollBarsIn(widget, Qt::Vertical)) {
        scrolled[bar] = bar->value();
        bar->hide();
    }
    const QSize before = widget.size();
    work();
    widget.resize(before);
    for (const auto [bar, value] : scrolled.asKeyValueRange()) {
        bar->setValue(value);
        bar->show();
    }
}

/// The size at which nothing scrolls, or else the present one. A view gets only a part of what its page gains.
QSize unrolledSize(QWidget& widget)
{
    const auto beyond = [&](Qt::Orientation orientation) {
        int most = 0;
        for (const QScrollBar* bar : scrollBarsIn(widget, orientation))
            most = std::max(most, bar->maximum());
        return most;
    };
    QSize size = widget.size();
    borrow(widget, [&] {
        for (int round = 1; round <= 4; ++round) {
            const QSize missing(beyond(Qt::Horizontal), beyond(Qt::Vertical));
            if (missing.isNull()) {
                size = widget.size();
                return;
            }
            widget.resize(widget.size() + (missing * round));
        }
    });
    return size;
}

/// While it lives, a widget's buttons and combo boxes paint nothing. Hiding them would move the layout and the focus.
class BlankControls : public QObject {
public:
    explicit BlankControls(const QWidget& widget)
    {
        for (QWidget* child : widget.findChildren<QWidget*>()) {
            if (qobject_cast<QPushButton*>(child) || qobject_cast<QComboBox*>(child))
                child->installEventFilter(this);
        }
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override { return event->type() == QEvent::Paint; }
};

void paintWidget(QPainter& painter, QWidget& widget, QSize size)
{
    borrow(widget, [&] {
        widget.resize(size);
        painter.scale(1 / themeZoom(), 1 / themeZoom());
        BlankControls blank(widget); // NOLINT(misc-const-correctness): Qt calls it
        widget.render(&painter, {}, {}, QWidget::DrawChildren);
    });
}

/// The thumbnails of heads have no legend of their own.
QString keyToThumbnails(const Snapshot& snapshot, const QWidget& widget)
{
    const auto* grid = widget.findChild<HeadGrid*>();
    if (!grid || !grid->isVisible() || grid->colouring())
        return {};
    return snapshot.view.hideFirst ? tr("In the thumbnails the 1st column is hidden, and violet is each head’s largest "
                                        "other share. Grey is excluded.")
                                   : tr("In the thumbnails shares run from white (0) to violet (1). Grey is excluded.");
}

QString pageTitleOf(const Snapshot& snapshot)
{
    const QList<PageTab> tabs = tabsFor(snapshot.plan());
    const auto tab = std::ranges::find(tabs, snapshot.view.page, &PageTab::page);
    return tab == tabs.end() ? QString() : tab->title;
}

} // namespace

Exhibit widgetExhibit(const Snapshot& snapshot, QWidget& widget)
{
    const bool isCard = qobject_cast<Card*>(&widget);
    const bool isPage = qobject_cast<PageStack*>(&widget);
    QWidget* body = isCard ? widget.findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly) : &widget;
    const QSize size = unrolledSize(*body);
    Picture picture{.title = isPage ? pageTitleOf(snapshot) : widget.accessibleName(),
                    .subtitle = isCard ? factsIn(widget.accessibleDescription()) : QString(),
                    .caption = snapshot.view.page == Page::Spread && (isCard || isPage)
                        ? QStringList{tr("Queries and keys drawn at random, from no model.")}
                        : captionOf(snapshot.now, snapshot[Stage::Shares], snapshot.view.veil),
                    .bodySize = QSizeF(size) / themeZoom(),
                    .paintBody = [body, size](QPainter& painter) { paintWidget(painter, *body, size); }};
    if (const QString key = keyToThumbnails(snapshot, widget); !key.isEmpty())
        picture.caption.prepend(key);
    return {fileNameOf(snapshot, picture.title), picture};
}

} // namespace lab
