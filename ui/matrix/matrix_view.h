// A matrix on screen that can be selected, edited, zoomed and panned.
#pragma once

#include "ui/document/workspace.h"
#include "ui/matrix/matrix_painter.h"
#include "ui/matrix/source.h"

#include <QWidget>

class QLineEdit;
class QScrollBar;

namespace lab {

class MatrixView : public QWidget {
    Q_OBJECT

public:
    MatrixView(Workspace& workspace, QWidget* parent);

    /// Takes the numbers of the document's snapshot. Where they aren't ready, the old ones stay, dimmed.
    void present(const Source& source);
    void setFrame(const Frame& frame, QSizeF leastCell);

    const Source& source() const { return m_source; }
    const Figure& figure() const { return m_figure; }
    MatrixGeometry cells() const;
    /// Whether it still shows other numbers than those that it was last asked for.
    bool isWaiting() const { return m_waiting; }

    /// Keeps this view's rows level with those of another, whose labels it shares.
    void keepLevelWith(const MatrixView& other);

Q_SIGNALS:
    /// The view was zoomed or scrolled.
    void moved();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Drag {
        enum Kind : std::uint8_t { Value, Paint, Pan };
        Kind kind = Pan;
        QPoint from;      ///< where the mouse went down
        QPoint place;     ///< the cell that is changed, or was painted last
        double value = 0; ///< at the start, or the one that is painted
        QPointF scroll;
        bool moved = false;
    };

    bool isEditable() const { return m_source.kind == Source::Numbers && !m_waiting; }
    bool isMask() const { return m_figure.shading == Shading::Mask; }
    /// Whether its cells are those of the mask.
    bool isOfPairs(const MatrixId& id) const;
    bool takesTables() const;
    QPoint currentPlace() const;
    void selectPlace(QPoint place);
    void pressCell(QPoint place, const QMouseEvent& event);
    void pressLabel(const QMouseEvent& event);
    void paintMaskTo(QPoint place);
    void nudge(QPoint place, double from, double pixels);
    bool navigate(const QKeyEvent& event);
    bool editByKey(const QKeyEvent& event);
    void endDrag();

    void openEditor(QPoint place, const QString& typed);
    void closeEditor(bool commit);

    void zoomBy(double factor, QPointF around);
    void scrollTo(QPointF scroll);
    void placeScrollBars();
    /// Scrolls to the selection, once there is room to show it in.
    void showMarks();
    QString tipAt(QPoint point) const;

    Workspace& m_workspace;
    Source m_source;
    Figure m_figure;
    HeatImage m_image;
    bool m_waiting = false;
    bool m_dimmed = false;
    bool m_marksMoved = false;

    Frame m_frame;
    QSizeF m_leastCell{0, 0};
    double m_zoom = 1;
    QPointF m_scroll;
    QScrollBar* m_across = nullptr;
    QScrollBar* m_down = nullptr;

    std::optional<Drag> m_drag;
    QLineEdit* m_editor = nullptr;
    std::optional<Cell> m_editing;
    PlanPtr m_editingIn; ///< what is typed is meant for this scene alone
};

} // namespace lab
