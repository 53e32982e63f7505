// All layers × heads as thumbnails of their shares.
#pragma once

#include "core/analysis/head_survey.h"
#include "ui/document/document.h"
#include "ui/matrix/heat_image.h"

#include <QAbstractScrollArea>

namespace lab {

class HeadGrid : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit HeadGrid(Document& document);

    /// `found` heads get their rank written on them.
    void present(const std::shared_ptr<const HeadSurvey>& survey, const QList<HeadId>& found, bool stale);
    QRect rectOf(int layer, int head) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int layers() const { return m_survey ? static_cast<int>(m_survey->layers.size()) : 0; }
    int heads() const { return layers() > 0 ? static_cast<int>(m_survey->layers.front().heads.size()) : 0; }
    static QPoint corner();
    QSize pitch() const;
    void fitScrollBars();
    void paintHead(QPainter& painter, const HeadId& head);
    void paintLabels(QPainter& painter) const;

    Document& m_document;
    std::shared_ptr<const HeadSurvey> m_survey;
    QList<HeadId> m_found;
    bool m_stale = false;
    std::optional<HeadId> m_scrolledTo;
    std::map<HeadId, HeatImage> m_images;
};

} // namespace lab
