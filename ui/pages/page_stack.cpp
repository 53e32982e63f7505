#include "ui/pages/page_stack.h"

#include "core/base/text.h"
#include "ui/pages/parts.h"

namespace lab {

PageStack::PageStack(Workspace& workspace) : m_workspace(workspace)
{
    connect(&workspace.results, &Results::changed, this, &PageStack::refresh);
}

void PageStack::refresh()
{
    const Snapshot* snapshot = m_workspace.results.snapshot();
    if (!snapshot)
        return;
    // The page follows a click at once, unless the numbers on screen are still those of a model without it.
    const Pages pages = m_workspace.view.pages();
    const Page* page = pageNamed(pages, snapshot->plan(), m_workspace.view->page);
    page = page ? page : pageNamed(pages, snapshot->plan(), overviewPage);
    PageWidget*& wanted = m_pages[page];
    if (!wanted) {
        wanted = page->make(m_workspace);
        wanted->setParent(this);
    }
    if (PageWidget* previous = std::exchange(m_current, wanted); previous != wanted) {
        wanted->setGeometry(rect());
        wanted->show();
        if (previous)
            previous->hide();
    }
    wanted->refresh();
}

void PageStack::reveal(Cell cell)
{
    const Plan& plan = m_workspace.document.plan();
    cell.matrix = throughCopy(plan, cell.matrix);
    const bool here
        = m_current && (m_current->shows(cell.matrix) || m_current->shows(m_workspace.view->head[cell.matrix.stage]));
    m_workspace.view.select(cell);
    if (!here && m_workspace.view->page != matrixPage)
        m_workspace.view.showPage(homeOf(m_workspace.view.pages(), plan, cell.matrix.stage).name);
}

void PageStack::resizeEvent(QResizeEvent*)
{
    if (m_current)
        m_current->setGeometry(rect());
}

void PageStack::showEvent(QShowEvent*)
{
    refresh();
}

} // namespace lab
