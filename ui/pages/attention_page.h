// From dots to shares, step by step, and the shares as lines and as a shaded sentence.
#pragma once

#include "ui/pages/page_widget.h"
#include "ui/plots/token_chips.h"

class QPushButton;

namespace lab {

class AttentionPage : public PageWidget {
    Q_OBJECT

public:
    explicit AttentionPage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;

private:
    void presentChain(const Snapshot& snapshot);
    void presentOneStep(const Snapshot& snapshot);
    void presentSentence(const Snapshot& snapshot);
    void pick(int index, bool adding);
    /// Whether the same tokens read and are read.
    bool readsItself() const;

    BoardCard m_scores;
    BoardCard m_softmax;
    BoardCard m_oneStep; ///< takes the place of both where all the steps would be too small to read
    std::map<Stage, QPushButton*> m_steps;
    Stage m_step = Stage::Scores;
    Card* m_lines;
    TokenChips* m_chips;
    Card* m_sentence;
    int m_hovered = -1;
};

} // namespace lab
