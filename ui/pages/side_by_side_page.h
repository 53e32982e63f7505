// A matrix of the pinned scene beside the same matrix of the current one, and their difference.
#pragma once

#include "core/analysis/comparison.h"
#include "ui/document/side_job.h"
#include "ui/matrix/figure_pane.h"
#include "ui/pages/page_widget.h"

class QComboBox;

namespace lab {

/// Pins the scene as it is now, with the head in view, and shows it side by side.
void pinScene(Document& document);

class SideBySidePage : public PageWidget {
    Q_OBJECT

public:
    explicit SideBySidePage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    struct Request {
        std::shared_ptr<const Scene> scene;
        Stage stage = Stage::Shares;
        Arithmetic arithmetic;

        bool operator==(const Request&) const = default;
    };
    struct Pane {
        FigurePane* pane = nullptr;
        Card* card = nullptr;
    };

    Pane addPane(const QString& name, MatrixView* view = nullptr);
    void select(Stage stage, int row, int col);
    void request(const Snapshot& snapshot, Stage stage);
    void presentChooser(const Snapshot& snapshot, Stage stage);
    void presentSides(const Snapshot& snapshot, Stage stage, bool hidden);
    void presentDifference(const Snapshot& snapshot, bool hidden);
    void placeCards(const QRect& area);

    Pane m_left;
    MatrixView* m_view;
    Pane m_right;
    Pane m_change;
    QLabel* m_verdict;
    QLabel* m_matching;
    Card* m_words;
    QComboBox* m_chooser;
    QList<Stage> m_stages;

    SideJob* m_job;
    Request m_asked;
    std::optional<Snapshot> m_pinned; ///< of the scene that was asked for, though perhaps for an earlier stage
    QString m_failure;
    Comparison m_comparison;
};

} // namespace lab
