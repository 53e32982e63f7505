// The controls of a draw, and the buttons that add tokens to the text.
#pragma once

#include "ui/document/workspace.h"
#include "ui/prediction/predicted_row.h"

class QDoubleSpinBox;
class QLabel;
class QPushButton;

namespace lab {

class SamplingPanel : public QWidget {
    Q_OBJECT

public:
    explicit SamplingPanel(Workspace& workspace);

    /// `prediction` is that of the snapshot, if it is ready. While generating, this adds the next token.
    void present(const Snapshot& snapshot, const std::optional<PredictedRow>& prediction, int row);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void add(int id, int mergeKey);
    void generate(bool drawing);
    void generateNext();
    void showButtons();
    void stop();

    Workspace& m_workspace;
    QDoubleSpinBox* m_temperature;
    QDoubleSpinBox* m_topK;
    QDoubleSpinBox* m_topP;
    QDoubleSpinBox* m_seed;
    QLabel* m_working;
    QPushButton* m_addTop;
    QPushButton* m_addDrawn;
    QPushButton* m_generateTop;
    QPushButton* m_generateDrawn;
    QPushButton* m_stop;
    QPushButton* m_clear;

    int m_row = 0;
    int m_topId = 0;
    int m_drawnId = 0;
    bool m_ready = false;
    bool m_drawing = false;
    int m_mergeKey = 0;
    PlanPtr m_generating; ///< the scene that the last generated token left; any other change stops the run
};

} // namespace lab
