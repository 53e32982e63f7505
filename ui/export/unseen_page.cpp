#include "ui/export/unseen_page.h"

#include "core/base/error.h"
#include "ui/pages/pages.h"

namespace lab {

UnseenPage::UnseenPage(QSize size) : m_workspace(allPages()), m_pages(m_workspace)
{
    m_pages.setAttribute(Qt::WA_DontShowOnScreen);
    m_pages.setAttribute(Qt::WA_QuitOnClose, false);
    m_pages.resize(size);

    // A page may start more work when it is laid out, so it has to be at rest twice in a row.
    connect(&m_timer, &QTimer::timeout, this, [this] {
        m_rests = m_workspace.results.isBusy() ? 0 : m_rests + 1;
        if (m_rests < 2)
            return;
        m_timer.stop();
        Q_EMIT atRest();
    });
}

void UnseenPage::settle()
{
    m_pages.show();
    m_rests = 0;
    m_timer.start(5);
}

Exportable UnseenPage::exportable()
{
    if (!m_workspace.results.isCurrent() || !m_workspace.messages.refusal().isEmpty())
        throw Error(m_workspace.messages.refusal());
    return exportableWidget(*m_workspace.results.snapshot(), m_pages, m_workspace.view.page());
}

} // namespace lab
