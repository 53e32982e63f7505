// Holds the pages, shows the one that the document's view asks for, and finds the page of a cell.
#pragma once

#include "ui/pages/page_widget.h"

namespace lab {

/// The pages that have a tab, in order.
struct PageTab {
    Page page;
    QString title;
};
QList<PageTab> tabsFor(const Plan& plan);
/// Side by side pins the scene first, if none is pinned.
void showPage(Document& document, Page page);

/// The page on which a stage's matrix is usually seen.
Page homeOf(const Plan& plan, Stage stage);

class PageStack : public QWidget {
    Q_OBJECT

public:
    explicit PageStack(Document& document);

    /// Selects a cell, and goes to a page on which it can be seen.
    void reveal(Cell cell);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    PageWidget* pageFor(Page page, bool given);

    Document& m_document;
    std::map<std::pair<Page, bool>, PageWidget*> m_pages;
    PageWidget* m_current = nullptr;
};

} // namespace lab
