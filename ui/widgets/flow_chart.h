// Rows of boxes joined by arrows, with skip connections. Each box is a button, and the arrow keys walk along them.
#pragma once

#include <QWidget>

namespace lab {

class FlowBox;

class FlowChart : public QWidget {
    Q_OBJECT

public:
    struct Node {
        QString name; ///< the button's object name
        QString title;
        QString brief;   ///< for the title where room is short
        QString caption; ///< a second line
        QString tip;
        int row = 0;
        bool current = false;
        bool joined = false; ///< it touches the box before it, with no arrow
        int skipFrom = -1;   ///< the node from which a line goes around to this one
        int readsFrom = -1;  ///< the node that it reads in place of the one before it, along a line below
        int fedBy = -1;      ///< the node in the row above that gives it keys and values

        bool operator==(const Node&) const = default;
    };

    FlowChart(const QString& name, const QString& spokenName);

    void present(const QList<Node>& nodes);
    const QList<Node>& nodes() const { return m_nodes; }
    int neededHeight() const;

Q_SIGNALS:
    void picked(int index);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    int boxHeight() const;
    int headroom() const;
    int footroom() const;
    void arrange();
    void arrangeRow(int row);

    QList<Node> m_nodes;
    QList<FlowBox*> m_boxes;
};

} // namespace lab
