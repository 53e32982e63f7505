// The top of the prediction in the side panel, so that an edit's effect is seen on every page.
#pragma once

#include "ui/document/workspace.h"
#include "ui/prediction/predicted_row.h"

class QLabel;
class QPushButton;

namespace lab {

class PredictionStrip : public QWidget {
    Q_OBJECT

public:
    explicit PredictionStrip(Workspace& workspace);

Q_SIGNALS:
    void picked(const lab::Cell& logit);

private:
    void refresh();

    Workspace& m_workspace;
    QWidget* m_rule;
    QLabel* m_title;
    QLabel* m_hint;
    BarList* m_bars;
    QPushButton* m_add;
    std::vector<Candidate> m_top;
    int m_row = 0;
};

} // namespace lab
