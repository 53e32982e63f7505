// One captioned matrix of a comparison: the scene's own, which can be edited, or a figure that can only be read.
#pragma once

#include "ui/matrix/matrix_view.h"

namespace lab {

class FigurePane : public QWidget {
    Q_OBJECT

public:
    /// What an export of the figure is called, and the lines that say where it comes from.
    struct Exported {
        QString name;
        QStringList caption;
    };

    /// With a `view`, the pane lays that out in place of a figure of its own.
    explicit FigurePane(const QString& name, MatrixView* view = nullptr);

    void present(const QString& caption, const Figure& figure, bool dimmed = false);
    /// A message in place of the figure.
    void say(const QString& caption, const QString& message);

    const Figure& figure() const { return m_figure; }
    const QString& caption() const { return m_caption; }
    const QString& message() const { return m_message; }
    const Exported& exported() const { return m_exported; }
    void setExported(const Exported& exported) { m_exported = exported; }

Q_SIGNALS:
    void picked(int row, int col);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void arrange();

    MatrixView* m_view;
    QString m_caption;
    QString m_message;
    Exported m_exported;
    Figure m_figure;
    bool m_dimmed = false;
    HeatImage m_image;
    QRect m_place; ///< of the figure with its frame
    MatrixGeometry m_cells;
};

} // namespace lab
