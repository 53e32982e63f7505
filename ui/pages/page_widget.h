// What all pages share: a sentence that says what the stage is for, and cards that fill the rest.
#pragma once

#include "ui/document/workspace.h"
#include "ui/matrix/matrix_group.h"
#include "ui/widgets/card.h"

class QLabel;

namespace lab {

class FormulaBar;

class PageWidget : public QWidget {
    Q_OBJECT

public:
    explicit PageWidget(Workspace& workspace);

    /// Follows the latest snapshot.
    void refresh();

    /// Whether a cell of this matrix can be seen here.
    virtual bool shows(const MatrixId& id) const;

protected:
    /// A card that holds a group of matrices.
    struct MatrixCard {
        MatrixGroup* matrices = nullptr;
        Card* card = nullptr;

        Demand width() const { return matrices->widthDemand() + Card::aroundWidth(); }
        Demand height(int cardWidth) const
        {
            return matrices->heightDemand(Card::bodyWidth(cardWidth)) + card->aroundHeight();
        }
    };

    /// Fills the cards and places them in `area`. It is called only when there are tokens.
    virtual void present(const Snapshot& snapshot, const QRect& area) = 0;
    virtual QString purpose(const Snapshot&) const { return {}; }
    /// The formula stands beside the purpose if any of its parts is lit.
    virtual QList<Stage> litInFormula() const { return {}; }
    /// A sentence that stands in place of the cards, where they have nothing to show.
    virtual QString whyEmpty(const Snapshot& snapshot) const;
    void resizeEvent(QResizeEvent* event) override;

    Workspace& workspace() const { return m_workspace; }
    Card* addCard(QWidget* body);
    /// For what stands among the cards, and has a frame of its own.
    template <class Panel>
    Panel* addPanel(Panel* panel)
    {
        panel->setParent(m_cards);
        return panel;
    }
    MatrixCard addMatrices(int textPixels = 13);

    static QString readerName(const Snapshot& snapshot);

    static QList<QRect> across(const QRect& area, const QList<Demand>& demands);
    static QList<QRect> down(const QRect& area, const QList<Demand>& demands);

private:
    Workspace& m_workspace;
    QLabel* m_purpose;
    FormulaBar* m_formula;
    QLabel* m_empty;
    QWidget* m_cards;
};

/// For `Page::make`.
template <class Widget>
PageWidget* makePage(Workspace& workspace)
{
    return new Widget(workspace);
}

} // namespace lab
