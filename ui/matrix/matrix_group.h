// Matrices and the signs between them, on a grid in which all cells get the same size.
#pragma once

#include "ui/document/workspace.h"
#include "ui/matrix/matrix_view.h"
#include "ui/widgets/demand.h"

namespace lab {

/// Which parts of a matrix's frame are shown.
enum Show : std::uint8_t { RowLabels = 1, ColLabels = 2, Legend = 4, NoTitle = 8, Scrolls = 16 };

class MatrixGroup : public QWidget {
    Q_OBJECT

public:
    struct Item {
        int row = 0;
        int col = 0;
        std::optional<Source> source; ///< without one, a sign
        int show = 0;
        QString sign;
    };

    /// Collects items row by row.
    class Items {
    public:
        Items& add(const Source& source, int show = 0);
        Items& sign(const QString& text);
        Items& skip(int columns = 1);
        Items& nextRow();
        const std::vector<Item>& all() const { return m_items; }

    private:
        std::vector<Item> m_items;
        int m_row = 0;
        int m_col = 0;
    };

    /// `textPixels` is the size of titles and labels before the window's zoom.
    explicit MatrixGroup(Workspace& workspace, int textPixels = 13);

    /// Views are reused in order, so one that is being dragged lives through a change.
    void present(const Items& items);

    /// Lets a lone matrix take all the room, whatever its size.
    void setFilling(bool filling) { m_filling = filling; }

    Demand widthDemand() const;
    Demand heightDemand(int width) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Track {
        Demand cells;   ///< with their margins
        int labels = 0; ///< row labels of a column; column labels of a row
        int title = 0;
        int legend = 0;

        Demand whole() const { return cells + Demand{1.0 * (labels + title + legend)}; }
    };

    int text() const;
    std::vector<Track> columns() const;
    std::vector<Track> rows(double cellWidth) const;
    double cellWidthIn(int width) const;
    void arrange();
    /// Makes the views that share row labels with this one follow its zoom and scrolling.
    void level(const MatrixView& moved);

    Workspace& m_workspace;
    int m_textPixels;
    bool m_filling = false;
    std::vector<Item> m_items;
    std::vector<MatrixView*> m_viewOf; ///< for each item; null for a sign
    std::vector<MatrixView*> m_views;
    std::vector<std::pair<QRectF, QString>> m_signs;
};

/// For return types: lupdate would take a function that returns `MatrixGroup::Items` for a member of that class.
using MatrixItems = MatrixGroup::Items;

} // namespace lab
