// All layers × heads as thumbnails of their shares, or coloured by a trait or by their effect on the prediction.
#pragma once

#include "core/analysis/effects.h"
#include "core/analysis/head_survey.h"
#include "ui/document/view_state.h"
#include "ui/matrix/heat_image.h"
#include "ui/plots/layer_grid.h"

namespace lab {

class HeadGrid : public LayerGrid {
    Q_OBJECT

public:
    struct Colouring {
        Stack stack = Stack::Main;
        int layers = 0;
        int heads = 0;
        Effects current;
        Effects latest; ///< what only this holds is out of date, and is dimmed
        double range = 1;
        QString token; ///< in quotation marks
    };

    explicit HeadGrid(ViewState& view);

    /// Each head's number for the `trait`, if the survey has any, and else thumbnails. Without a survey, each head is a
    /// question mark if it is `hidden`.
    void presentSurvey(const std::shared_ptr<const HeadSurvey>& survey, std::optional<HeadTrait> trait, bool stale,
                       bool hidden);
    void presentEffects(const Colouring& colouring);

    const std::optional<Colouring>& colouring() const { return m_colouring; }
    bool showsThumbnails() const { return cells().numbers.size() == 0; }
    /// The numbers that it shows in place of thumbnails, without those that are out of date.
    OutgoingTable currentTable(const QString& name) const;
    QRect rectOf(int layer, int head) const override;
    QString tipOf(const HeadId& head) const;

protected:
    void paintCell(QPainter& painter, int layer, int head, const QRect& rect) override;
    int leastHeight() const override;

private:
    void presentCells(Cells cells, int layers, int heads, bool stale);
    void paintThumbnail(QPainter& painter, const HeadId& head, const QRect& rect);

    ViewState& m_view;
    Stack m_stack = Stack::Main;
    std::shared_ptr<const HeadSurvey> m_survey;
    std::optional<Colouring> m_colouring;
    std::map<HeadId, HeatImage> m_images;
};

} // namespace lab
