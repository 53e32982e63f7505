// A page that is laid out and painted without being on any screen.
#pragma once

#include "ui/document/workspace.h"
#include "ui/export/exportable.h"
#include "ui/pages/page_stack.h"

#include <QTimer>

namespace lab {

class UnseenPage : public QObject {
    Q_OBJECT

public:
    explicit UnseenPage(QSize size);

    Workspace& workspace() { return m_workspace; }
    const QWidget& widget() const { return m_pages; }

    /// `atRest` follows, from the event loop, once the numbers of its scene are there.
    void settle();
    /// Throws an Error if its scene was refused.
    Exportable exportable();

Q_SIGNALS:
    void atRest();

private:
    Workspace m_workspace;
    PageStack m_pages;
    QTimer m_timer;
    int m_rests = 0;
};

} // namespace lab
