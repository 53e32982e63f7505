// What the window looks at: the page, the head, the selection and the display options. None of it is work.
#pragma once

#include "core/explanation/explanation.h"
#include "ui/document/page.h"
#include "ui/document/scene_document.h"

#include <QHash>

namespace lab {

/// The pair of tokens that the selection is about.
struct Focus {
    int reader = 0;
    int source = 0;
    QList<int> moreReaders; ///< rows that were added to the selection
};

/// A number that a page works out, and that no matrix holds.
struct Finding {
    QString page;
    /// Nothing while the page is still working it out.
    std::function<std::optional<Explanation>(int mostAddends)> explain;
};
using FindingPtr = std::shared_ptr<const Finding>;

/// It always fits the document's scene.
class ViewState : public QObject {
    Q_OBJECT

public:
    ViewState(const SceneDocument& document, Pages pages);

    const View& operator*() const { return m_view; }
    const View* operator->() const { return &m_view; }
    const Plan& plan() const { return *m_plan; }
    void change(const std::function<void(View&)>& adjust);

    Pages pages() const { return m_pages; }
    const Page& page() const { return *pageNamed(m_pages, plan(), m_view.page); }
    void showPage(const QString& name);
    /// Gives the selected matrix the whole page, or goes back to `lastPage`.
    void toggleEnlarged();
    const QString& lastPage() const { return m_lastPage; }

    void showHead(const HeadId& head);
    /// For a head that a picture offers, which may lag behind the scene. Says whether the scene has it.
    bool showHeadIfAny(const HeadId& head);
    void select(const Cell& cell);
    /// Selects a cell and asks for the inspector, on a page that otherwise goes without it.
    void inspect(const Cell& cell);
    /// Goes to its page, and has the inspector show it until a cell is selected.
    void inspect(const FindingPtr& finding);
    FindingPtr finding() const
    {
        return m_inspecting && m_finding && m_finding->page == m_view.page ? m_finding : nullptr;
    }
    void stopInspecting();
    bool isInspecting() const { return m_inspecting; }
    /// Until the user selects a cell, one is suggested afresh for each text.
    bool wantsSuggestion() const { return !m_view.selection || m_suggestionIsOld; }
    bool isSelectedByUser() const { return m_selectedByUser; }
    void suggest(const Cell& cell);
    /// Lets the next text have a suggestion, whatever the user has selected.
    void releaseSelection() { m_selectedByUser = false; }
    /// Hides a column in the pictures of shares, or shows it again.
    void toggleColumn(int col);
    void toggleExtraReader(int row);
    const Focus& focus() const { return m_focus; }

    /// Which heads an edit made in the window applies to.
    Reach reach() const { return m_reach; }
    void setReach(Reach reach);
    /// A head's matrix, with "*" for whatever the reach covers. On the Sentence page, a cut and the multiplier reach
    /// the heads that the arcs show, and other edits the head in view.
    MatrixId reached(MatrixId id) const;

Q_SIGNALS:
    /// The view has changed, or the document under it.
    void changed();
    void selected();
    /// Its page has new numbers for it.
    void findingChanged();

private:
    void followScene(const PlanPtr& plan);
    void followSubject();
    void fit();

    Pages m_pages;
    PlanPtr m_plan; ///< that the view fits
    View m_view;
    QString m_lastPage = overviewPage;
    bool m_selectedByUser = false;
    bool m_suggestionIsOld = false;
    bool m_inspecting = false;
    FindingPtr m_finding;
    std::optional<Cell> m_setAside; ///< the selection, while a page's subject stands in for it
    Focus m_focus;
    Reach m_reach = Reach::Head;
    QHash<QString, std::set<int>> m_hiddenColumnsIn; ///< a column washes out the rest in some models only
};

} // namespace lab
