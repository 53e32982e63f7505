// A tab for each page that has room, and a last one with a menu of the rest.
#pragma once

#include "ui/document/view_state.h"

#include <QTabBar>

namespace lab {

class PageTabs : public QTabBar {
    Q_OBJECT

public:
    explicit PageTabs(ViewState& view);

    /// The width that the tabs may take.
    void setRoom(int pixels);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    QStringList titles(const Page* current) const;
    int widthOf(const QStringList& titles, int margin) const;
    void choose(int index);

    ViewState& m_view;
    QList<const Page*> m_tabs;
    QList<const Page*> m_more;
    int m_room = INT_MAX;
};

} // namespace lab
