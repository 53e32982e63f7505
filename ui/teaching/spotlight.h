// Draws a frame around the matrices and controls that a step is about. The mouse goes through it.
#pragma once

#include "ui/document/results.h"

#include <QWidget>

namespace lab {

/// What a step could point at just now, by a lesson's words for it.
QStringList spotlightNamesIn(const QWidget& window);

class Spotlight : public QWidget {
    Q_OBJECT

public:
    Spotlight(const Results& results, QWidget* area);

    /// Names of matrices, and object names of controls.
    void setNames(const QStringList& names);
    /// Those of them that are on screen.
    QList<QWidget*> targets() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void place();

    QStringList m_names;
    QList<QRect> m_frames;
    QTimer m_later; ///< until the page has been laid out
};

} // namespace lab
