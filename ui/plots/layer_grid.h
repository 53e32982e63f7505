// A grid of numbers that no matrix holds, mostly with a row for each layer and a column for each head or token.
#pragma once

#include "core/files/table_writers.h"
#include "ui/matrix/figure.h"

#include <QAbstractScrollArea>

namespace lab {

class LayerGrid : public QAbstractScrollArea {
    Q_OBJECT

public:
    struct Cells {
        QStringList rowLabels;
        QStringList colLabels;
        bool ofHeads = false; ///< narrow columns are then headed by their numbers
        QList<int> litCols;
        int colsPerGroup = 1;   ///< a line under their labels joins them
        int leastWidth = 0;     ///< of a column, in pixels
        QString longestText;    ///< if set, a column has room for it and for its own label
        bool staggered = false; ///< the columns' labels take turns on two lines, so each is twice as wide
        Table numbers;          ///< NaN where nothing has been measured yet
        Shading shading = Shading::Signed;
        double range = 1;
        bool legend = true;
        /// What a measured cell may say, longest first. The first that fits is written.
        std::function<QStringList(int row, int col)> texts;
        std::function<QString(int row, int col)> tip; ///< also for a screen reader
    };

    LayerGrid(const QString& name, const QString& spokenName);

    /// `current` has the column as its x. The grid scrolls to it when it changes.
    void present(const Cells& cells, std::optional<QPoint> current, bool stale);
    const Cells& cells() const { return m_cells; }
    bool isStale() const { return m_stale; }
    OutgoingTable table(const QString& name) const
    {
        return {name, m_cells.rowLabels, m_cells.colLabels, Grid(m_cells.numbers)};
    }
    virtual QRect rectOf(int row, int col) const;

Q_SIGNALS:
    void picked(int row, int col);

protected:
    virtual void paintCell(QPainter& painter, int row, int col, const QRect& rect);
    virtual int leastHeight() const;
    QSize pitch() const;

    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int rows() const { return static_cast<int>(m_cells.rowLabels.size()); }
    int cols() const { return static_cast<int>(m_cells.colLabels.size()); }
    /// Where cells are seen.
    QRect area() const;
    QPoint scrolled() const;
    std::optional<QPoint> cellAt(QPoint point) const;
    void fitScrollBars();
    void showCurrent();
    void paintLabels(QPainter& painter) const;

    Cells m_cells;
    int m_labelWidth = 0;
    std::optional<QPoint> m_current;
    QSize m_presentedAt;
    bool m_stale = false;
};

} // namespace lab
