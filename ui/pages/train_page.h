// Where weights come from: gradient descent from a random start, towards chosen links or the next word.
#pragma once

#include "core/training/corpus.h"
#include "ui/pages/page_widget.h"
#include "ui/training/training_run.h"

class QComboBox;
class QListWidget;

namespace lab {

class BarList;
class LinkPicker;
class LossPlot;

class TrainPage : public PageWidget {
    Q_OBJECT

public:
    explicit TrainPage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;
    void hideEvent(QHideEvent* event) override;

private:
    bool learnsNextWord() const;
    void followDocument();
    void chooseObjective();
    void pickLink(int row, int col);
    void pickLine(int line);
    void selectLastToken();
    void renewTask();

    void presentLinks(const Snapshot& snapshot);
    void presentCorpus(const Snapshot& snapshot);
    void presentLoss(const Snapshot& snapshot);
    QString outcome(const Snapshot& snapshot) const;
    void place(const QRect& area);

    TrainingRun* m_run;
    QComboBox* m_objective;
    QWidget* m_controls;
    QLabel* m_outcome;
    BoardCard m_shares;
    BoardCard m_weights;
    QListWidget* m_list; ///< of the links, or of the corpus
    Card* m_listCard;
    BarList* m_words;
    Card* m_wordsCard;
    LossPlot* m_loss;
    Card* m_lossCard;
    LinkPicker* m_picker = nullptr;

    std::vector<Link> m_links;
    bool m_linksChosen = false; ///< until then, the one link is the selected share
    PlanPtr m_plan;             ///< the scene and the head that the links are for
    HeadId m_head;
};

} // namespace lab
