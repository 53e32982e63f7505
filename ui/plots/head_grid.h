// All layers × heads as thumbnails of their shares, or coloured by their effect on the prediction.
#pragma once

#include "core/analysis/effects.h"
#include "core/analysis/head_survey.h"
#include "ui/document/view_state.h"
#include "ui/matrix/heat_image.h"

#include <QAbstractScrollArea>

namespace lab {

class HeadGrid : public QAbstractScrollArea {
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

    /// `found` heads get their rank written on them. Without a survey, each head is a question mark if it is `hidden`.

    void present(const std::shared_ptr<const HeadSurvey>& survey, const QList<HeadId>& found, bool stale,
                 bool hidden = false);
    /// Shows effects in place of the thumbnails, from the next `present` on.
    void setColouring(std::optional<Colouring> colouring) { m_colouring = std::move(colouring); }
    const std::optional<Colouring>& colouring() const { return m_colouring; }
    QRect rectOf(int layer, int head) const;
    QString tipOf(const HeadId& head) const;

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int layers() const;
    int heads() const;
    std::optional<HeadId> headAt(QPoint point) const;
    static QPoint corner();
    QSize pitch() const;
    void fitScrollBars();
    void paintThumbnail(QPainter& painter, const HeadId& head, const QRect& rect);
    void paintEffect(QPainter& painter, const HeadId& head, const QRect& rect) const;
    void paintHead(QPainter& painter, const HeadId& head);
    void paintLabels(QPainter& painter) const;

    ViewState& m_view;
    std::shared_ptr<const HeadSurvey> m_survey;
    std::optional<Colouring> m_colouring;
    QList<HeadId> m_found;
    bool m_stale = false;
    bool m_hidden = false;
    std::optional<HeadId> m_scrolledTo;
    std::map<HeadId, HeatImage> m_images;
};

} // namespace lab
