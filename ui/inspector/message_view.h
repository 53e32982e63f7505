// The refusal, the notices and their remedy, as a panel shows them.
#pragma once

#include "ui/document/messages.h"
#include "ui/widgets/controls.h"

namespace lab {

/// It takes no room while there is nothing to say.
class MessageView : public QWidget {
    Q_OBJECT

public:
    explicit MessageView(Messages& messages);

    /// What is true of the scene, whatever was done last. It follows the notices.
    void setRemarks(const QStringList& remarks);
    bool hasNotices() const { return !m_notices->isHidden(); }
    /// For while another panel shows the messages.
    /// For the back of a room.
    void setLarge(bool large);
    void setSilent(bool silent);

private:
    void refresh();

    Messages& m_messages;
    QLabel* m_refusal;
    QLabel* m_notices;
    QPushButton* m_remedy;
    QStringList m_remarks;
    bool m_silent = false;
};

} // namespace lab
