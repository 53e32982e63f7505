// Holds the pages, shows the one that the view asks for, and finds the page of a cell.
#pragma once

#include "ui/pages/page_widget.h"

namespace lab {

class PageStack : public QWidget {
    Q_OBJECT

public:
    explicit PageStack(Workspace& workspace);

    /// Selects a cell, and goes to a page on which it can be seen.
    void reveal(Cell cell);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Workspace& m_workspace;
    std::map<const Page*, PageWidget*> m_pages;
    PageWidget* m_current = nullptr;
};

} // namespace lab
