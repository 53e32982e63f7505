// The formula of attention, as this model has it. The part in view is lit, and each part leads to its page.
#pragma once

#include "ui/document/view_state.h"

#include <QWidget>

namespace lab {

class Snapshot;

class FormulaBar : public QWidget {
    Q_OBJECT

public:
    /// `textPixels` is the largest size of the type, before the window's zoom.
    FormulaBar(ViewState& view, int textPixels);

    /// With nothing lit, every part has its colour.
    void present(const Snapshot& snapshot, const QList<Stage>& lit);
    QSize sizeHint() const override;
    /// Of the first part that stands for this stage.
    QRectF rectOf(Stage stage) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Part {
        QString text;
        Stage stage = Stage::Shares;
        bool isSign = false; ///< the keyboard passes over it

        bool operator==(const Part&) const = default;
    };

    double widthAt(int pixels) const;
    int fittingPixels() const;
    QList<QRectF> partRects() const;
    void goTo(Stage stage);

    ViewState& m_view;
    int m_textPixels;
    QList<Part> m_parts;
    QList<Stage> m_lit;
    qsizetype m_current = -1; ///< that the keys have chosen
};

} // namespace lab
