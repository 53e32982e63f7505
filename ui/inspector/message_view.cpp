#include "ui/inspector/message_view.h"

#include <QBoxLayout>

namespace lab {

MessageView::MessageView(Messages& messages)
    : m_messages(messages)
    , m_refusal(makeLabel({}, "error", true))
    , m_notices(makeLabel({}, "notice", true))
    , m_remedy(makeButton({}, "remedy", "accent"))
{
    m_refusal->setObjectName("refusal");
    m_notices->setObjectName("notices");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_refusal);
    layout->addWidget(m_notices);
    layout->addWidget(m_remedy, 0, Qt::AlignLeft);
    hide();

    connect(&messages, &Messages::changed, this, &MessageView::refresh);
    connect(m_remedy, &QPushButton::clicked, this, [&messages] {
        const Messages::Remedy remedy = messages.remedy(); // which its own action withdraws
        messages.attempt(remedy.action);
    });
}

void MessageView::setRemarks(const QStringList& remarks)
{
    m_remarks = remarks;
    refresh();
}

void MessageView::setLarge(bool large)
{
    for (QLabel* label : {m_refusal, m_notices})
        restyle(label, "large", large);
}

void MessageView::setSilent(bool silent)
{
    m_silent = silent;
    refresh();
}

void MessageView::refresh()
{
    QStringList notices = m_messages.notices() + m_remarks;
    notices.removeDuplicates();
    m_refusal->setText(m_messages.refusal());
    m_refusal->setVisible(!m_messages.refusal().isEmpty());
    m_notices->setText(notices.join(u'\n'));
    m_notices->setVisible(!notices.isEmpty());
    m_remedy->setText(m_messages.remedy().text);
    m_remedy->setVisible(m_messages.remedy().action != nullptr);
    if (parentWidget())
        setVisible(!m_silent && (!m_messages.refusal().isEmpty() || !notices.isEmpty()));
}

} // namespace lab
