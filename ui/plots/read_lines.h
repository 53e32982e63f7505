// Lines from each token to those it reads, thicker for a larger share.
#pragma once

#include "core/explanation/whole_words.h"
#include "ui/plots/plot.h"

namespace lab {

class ReadLines : public Plot {
    Q_OBJECT

public:
    ReadLines(const Results& results, ViewState& view)
        : Plot(results, tr("Lines from each reader to what it reads"), {Stage::Shares})
        , m_view(view)
    {
    }

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    /// The tokens of one side, from top to bottom.
    struct Side {
        double top = 0;
        double pitch = 1;

        double y(int index) const { return top + ((index + 0.5) * pitch); }
    };

    Side sideOf(int count) const;
    /// By whole words on a page that follows that switch, and else by tokens.
    Words wordsAlong(const Snapshot& snapshot, Axis tokens) const;
    void paintLabels(QPainter& painter, const Words& words, const QRectF& column, Qt::Alignment alignment,
                     const QList<int>& first) const;

    ViewState& m_view;
};

} // namespace lab
