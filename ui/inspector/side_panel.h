// The column beside the page: the inspector, messages and the list of edits.
#pragma once

#include "ui/inspector/inspector.h"

#include "ui/inspector/message_view.h"
#include <QFrame>

namespace lab {

class SidePanel : public QFrame {
    Q_OBJECT

public:
    explicit SidePanel(Workspace& workspace);

    Inspector& inspector() const { return *m_inspector; }

Q_SIGNALS:
    /// The user wants to see this cell.
    void revealed(const lab::Cell& cell);

private:
    void refresh();

    Workspace& m_workspace;
    Inspector* m_inspector;
    MessageView* m_messages;
    QPushButton* m_reset;
    QLabel* m_noEdits;
    QWidget* m_edits;
};

} // namespace lab
