#include "ui/window/page_tabs.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QMenu>

namespace lab {

PageTabs::PageTabs(ViewState& view) : m_view(view)
{
    setObjectName("tabs");
    setDrawBase(false);
    setExpanding(false);
    setUsesScrollButtons(false);
    setElideMode(Qt::ElideRight);
    setAccessibleName(tr("Pages"));
    ignoreWheel(this);
    connect(&view, &ViewState::changed, this, &PageTabs::refresh);
    connect(this, &QTabBar::currentChanged, this, &PageTabs::choose);
}

void PageTabs::setRoom(int pixels)
{
    if (std::exchange(m_room, pixels) != pixels && count() > 0)
        refresh();
}

/// The last tab takes the title of its page while that is open.
QStringList PageTabs::titles(const Page* current) const
{
    QStringList all;
    for (const Page* page : m_tabs)
        all << titleOf(*page);
    return all << (m_more.contains(current) ? titleOf(*current) : tr("More")) + " ▾";
}

int PageTabs::widthOf(const QStringList& titles, int margin) const
{
    int width = 0;
    for (const QString& title : titles)
        width += fontMetrics().horizontalAdvance(title) + (2 * margin) + px(6);
    return width;
}

void PageTabs::refresh()
{
    constexpr int mostTabs = 10;
    const Page* current
        = m_view->page == matrixPage ? pageNamed(m_view.pages(), m_view.plan(), m_view.lastPage()) : &m_view.page();

    // Tabs move closer together before the last of them go under More.
    m_tabs = listedFor(m_view.pages(), m_view.plan());
    m_more.clear();
    while (
        m_tabs.size() > 1
        && (m_tabs.last()->place == Page::More || m_tabs.size() > mostTabs || widthOf(titles(current), px(3)) > m_room))
        m_more.prepend(m_tabs.takeLast());
    const QStringList wanted = titles(current);
    const int margin = std::clamp<int>((m_room - widthOf(wanted, 0)) / (2 * wanted.size()), px(3), px(9));

    const QSignalBlocker quiet(this);
    while (count() > wanted.size())
        removeTab(count() - 1);
    for (int index = 0; index < wanted.size(); ++index) {
        if (index == count())
            addTab(wanted[index]);
        else if (tabText(index) != wanted[index])
            setTabText(index, wanted[index]);
    }
    const qsizetype marked = m_more.contains(current) ? m_tabs.size() : m_tabs.indexOf(current);
    setCurrentIndex(static_cast<int>(std::max<qsizetype>(marked, 0)));

    QString style = margin < px(9) ? QString("QTabBar::tab { margin: 0 %1px; }").arg(margin) : QString();
    if (marked < 0)
        style += QString("QTabBar::tab:selected { color: %1; border-bottom-color: transparent; }")
                     .arg(theme().muted.name());
    if (styleSheet() != style)
        setStyleSheet(style);
    if (!isVisible()) // it then keeps a change of its size to itself
        updateGeometry();
}

void PageTabs::choose(int index)
{
    if (index < m_tabs.size()) {
        m_view.showPage(m_tabs[index]->name);
        return;
    }
    refresh(); // the mark stays with the page that is open
    auto* menu = new QMenu(this);
    menu->setObjectName("morePages");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Page* page : std::as_const(m_more))
        menu->addAction(titleOf(*page), this, [this, page] { m_view.showPage(page->name); })->setObjectName(page->name);
    menu->popup(mapToGlobal(tabRect(count() - 1).bottomLeft()));
}

void PageTabs::mousePressEvent(QMouseEvent* event)
{
    if (const int index = tabAt(event->pos()); index >= 0 && event->button() == Qt::LeftButton)
        choose(index); // also for the marked tab, which leaves an enlarged matrix
}

void PageTabs::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Space || event->key() == Qt::Key_Return)
        choose(currentIndex());
    else
        QTabBar::keyPressEvent(event);
}

} // namespace lab
