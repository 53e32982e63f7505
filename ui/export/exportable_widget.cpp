// Cards, plots and pages as exportables: the widgets paint themselves onto the picture.
#include "core/base/text.h"
#include "core/explanation/caption.h"
#include "ui/export/exportable.h"
#include "ui/pages/page_stack.h"
#include "ui/plots/head_grid.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>

namespace lab {
namespace {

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
void keepingSize(QWidget& widget, const std::function<void()>& work)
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
QSize sizeWithoutScrolling(QWidget& widget)
{
    const auto beyond = [&](Qt::Orientation orientation) {
        int most = 0;
        for (const QScrollBar* bar : scrollBarsIn(widget, orientation))
            most = std::max(most, bar->maximum());
        return most;
    };
    QSize size = widget.size();
    keepingSize(widget, [&] {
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

/// While it lives, a widget's buttons and combo boxes paint nothing, and its cards don't say what to click.
/// Hiding the controls would move the layout and the focus.
class BlankControls : public QObject {
public:
    explicit BlankControls(QWidget& widget) : m_widget(widget)
    {
        setInPicture(widget, true);
        for (QWidget* child : widget.findChildren<QWidget*>()) {
            if ((qobject_cast<QPushButton*>(child) || qobject_cast<QComboBox*>(child)) && !isKeptInPictures(*child))
                child->installEventFilter(this);
        }
    }
    Q_DISABLE_COPY_MOVE(BlankControls)
    ~BlankControls() override { setInPicture(m_widget, false); }

protected:
    bool eventFilter(QObject*, QEvent* event) override { return event->type() == QEvent::Paint; }

private:
    QWidget& m_widget;
};

void paintWidget(QPainter& painter, QWidget& widget, QSize size)
{
    keepingSize(widget, [&] {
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
    if (!grid || !grid->isVisible() || !grid->showsThumbnails())
        return {};
    if (snapshot.view.weighted)
        return tr("In the thumbnails each share is times the length of its value · Wo, and violet is the largest such "
                  "number of its layer. Grey is excluded.");
    if (snapshot.folded() > 0)
        return tr("In the thumbnails the system turn is folded away, and violet is each head’s largest other share. "
                  "Grey is excluded.");
    const std::set<int>& hidden = snapshot.view.hiddenColumns;
    if (hidden.empty())
        return tr("In the thumbnails shares run from white (0) to violet (1). Grey is excluded.");
    return tr("In the thumbnails %1 hidden, and violet is each head’s largest other share. Grey is excluded.")
        .arg(hidden == std::set{0} ? tr("the 1st column is")
                                   : tr("%n column(s) (is|are)", nullptr, std::ssize(hidden)));
}

/// A page goes by the cards on it that have a caption of their own.
QStringList captionFor(const Snapshot& snapshot, QWidget& widget, const Page& page)
{
    const QList<Card*> cards = widget.findChildren<Card*>() << qobject_cast<Card*>(&widget);
    for (const Card* card : cards) {
        if (card && card->isVisible() && page.caption)
            return {tr(page.caption)};
        if (card && card->isVisible() && !card->exported().caption.isEmpty())
            return card->exported().caption;
    }
    return captionOf(snapshot.plan(), snapshot.arithmetic(), snapshot[Stage::Shares], snapshot.hidden());
}

} // namespace

void inLightTheme(Results& results, const std::function<void()>& work)
{
    const bool dark = isDark();
    const auto setDark = [&](bool on) {
        if (on != isDark()) {
            applyTheme(on, themeZoom());
            Q_EMIT results.changed(); // figures hold colours
        }
    };
    setDark(false);
    const auto restore = qScopeGuard([&] { setDark(dark); });
    work();
}

Exportable exportableWidget(const Snapshot& snapshot, QWidget& widget, const Page& page)
{
    const auto* card = qobject_cast<Card*>(&widget);
    const bool isPage = qobject_cast<PageStack*>(&widget);
    QWidget* body = card ? widget.findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly) : &widget;
    const QSize size = sizeWithoutScrolling(*body);
    Picture picture{.title = isPage ? titleOf(page) : widget.accessibleName(),
                    .subtitle = card ? card->hint() : QString(),
                    .caption = captionFor(snapshot, widget, page),
                    .bodySize = QSizeF(size) / themeZoom(),
                    .paintBody = [body, size](QPainter& painter) { paintWidget(painter, *body, size); }};
    if (const QString key = keyToThumbnails(snapshot, widget); !key.isEmpty())
        picture.caption.prepend(key);
    Exportable exportable{fileNameOf(snapshot, picture.title), picture};
    if (card && card->exported().table) {
        OutgoingTable table = card->exported().table();
        const Table missing = table.numbers.roughTable().array().isNaN().cast<double>();
        table.hidden = missing.any() ? Grid(missing) : Grid();
        table.caption = picture.title + ": " + picture.caption.join(". ");
        exportable.table = table;
    }
    return exportable;
}

} // namespace lab
