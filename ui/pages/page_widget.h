// What all pages share: a sentence that says what the stage is for, and cards that fill the rest.
#pragma once

#include "ui/matrix/board.h"
#include "ui/widgets/card.h"

class QLabel;

namespace lab {

class PageWidget : public QWidget {
    Q_OBJECT

public:
    explicit PageWidget(Document& document);

    /// Follows the document's snapshot.
    void refresh();
    /// Whether a cell of this matrix can be seen here.
    virtual bool shows(const MatrixId& id) const;

protected:
    /// A card that holds a board.
    struct BoardCard {
        Board* board = nullptr;
        Card* card = nullptr;

        Demand width() const { return board->widthDemand() + Card::aroundWidth(); }
        Demand height(int cardWidth) const
        {
            return board->heightDemand(Card::bodyWidth(cardWidth)) + card->aroundHeight();
        }
    };

    /// Fills the cards and places them in `area`. It is called only when there are tokens.
    virtual void present(const Snapshot& snapshot, const QRect& area) = 0;
    virtual QString purpose(const Snapshot&) const { return {}; }
    /// A sentence that stands in place of the cards, where they have nothing to show.
    virtual QString whyEmpty(const Snapshot& snapshot) const;
    void resizeEvent(QResizeEvent* event) override;

    Document& document() const { return m_document; }
    Card* addCard(QWidget* body);
    BoardCard addBoard(int textPixels = 13);
    /// The row in focus, within a snapshot that may lag behind the scene.
    int readerIn(const Snapshot& snapshot) const;
    QString readerName(const Snapshot& snapshot) const;

    static QList<QRect> across(const QRect& area, const QList<Demand>& demands);
    static QList<QRect> down(const QRect& area, const QList<Demand>& demands);

private:
    Document& m_document;
    QLabel* m_purpose;
    QLabel* m_empty;
    QWidget* m_cards;
};

/// "Q = X · Wq", with the bias where there is one.
Source productSource(const Snapshot& snapshot, Stage product, Stage weights, Stage bias);

} // namespace lab
