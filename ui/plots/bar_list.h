// Tokens with bars: the top of a prediction, or a token's nearest neighbours.
#pragma once

#include <QWidget>

#include "core/analysis/prediction.h"

namespace lab {

class BarList : public QWidget {
    Q_OBJECT

public:
    struct Row {
        QString label;
        double value = 0;             ///< a negative one points left
        std::optional<double> before; ///< drawn as a tick
        QStringList leading;          ///< numbers before the bar
        QStringList trailing;         ///< and after it
        bool cut = false;             ///< drawn in grey
        bool current = false;
        bool total = false;           ///< of the rows above: it has a rule over it, and no bar
        std::optional<QColor> colour; ///< of the bar, in place of that of shares

        bool operator==(const Row&) const = default;
    };

    static constexpr double usualLeastReach = 1e-9;

    BarList(const QString& name, const QString& spokenName);

    /// `headings` are for the label, the leading numbers, the bar and the trailing numbers.
    void present(const QList<Row>& rows, const QStringList& headings = {});
    void setStale(bool stale);
    /// The longest bar fills the room, unless its value is below this.
    void setLeastReach(double value) { m_leastReach = value; }
    const QList<Row>& rows() const { return m_rows; }
    QRectF rowRect(int row) const;

Q_SIGNALS:
    void picked(int row);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// The left edges of the columns, and the right edge of the last.
    QList<double> columnEdges(const QFont& font) const;

    QList<Row> m_rows;
    QStringList m_headings;
    double m_leastReach = usualLeastReach;
    bool m_stale = false;
};

} // namespace lab
