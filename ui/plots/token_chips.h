// A text as a flow of tokens: with their ids, or shaded by how much one token reads from each.
#pragma once

#include "core/engine/plan.h"

#include <QAbstractScrollArea>

namespace lab {

class TokenChips : public QAbstractScrollArea {
    Q_OBJECT

public:
    struct Chip {
        QString text;
        QStringList captions; ///< under the chip
        std::optional<double> share;
        std::optional<QColor> fill; ///< for another number than a share
        bool excluded = false;
        bool current = false;
        bool special = false; ///< untrained or added: its frame is dotted
        QString tip;

        bool operator==(const Chip&) const = default;
    };

    /// The chips take the largest size up to `largestPixels` at which they all fit, and else scroll.
    explicit TokenChips(int largestPixels, Qt::Alignment singleLine = Qt::AlignHCenter);

    void present(const QList<Chip>& chips, bool stale = false);
    const QList<Chip>& chips() const { return m_chips; }
    QRect chipRect(int index) const;
    /// At the smallest size.
    bool fitInOneLine(int width) const;

Q_SIGNALS:
    void picked(int index, bool adding);
    /// −1 when the mouse leaves the chips.
    void hovered(int index);

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Returns the height that the chips take.
    int flow(int pixels);
    void arrange();
    void showCurrent();
    /// Below the top line, a chip that the edge would cut is left out until it has been scrolled to.
    bool isShown(int index) const;
    int indexAt(QPoint point) const;
    int currentIndex() const;
    void paintChip(QPainter& painter, const Chip& chip, const QRect& rect) const;
    void hover(int index);

    int m_largestPixels;
    bool m_centred;
    int m_pixels = 0;
    int m_pitch = 1; ///< from one line to the next
    QList<Chip> m_chips;
    QList<QRect> m_rects;
    int m_hovered = -1;
    bool m_stale = false;
};

/// The chips of a text's tokens, with ids and perhaps positions.
QList<TokenChips::Chip> chipsOf(const Tokens& tokens, const QString& text, int current, bool withPositions);
QList<TokenChips::Chip> chipsOf(const Plan& plan, Stack stack, int current, bool withPositions);

} // namespace lab
