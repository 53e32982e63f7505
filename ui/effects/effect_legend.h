// The colours of effects, and what their signs mean.
#pragma once

#include <QWidget>

namespace lab {

class EffectLegend : public QWidget {
    Q_OBJECT

public:
    EffectLegend();

    /// The colours run from −range to range; `exceeded` says that some effects lie beyond.
    void present(double range, bool exceeded);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    double m_range = 1;
    bool m_exceeded = false;
};

} // namespace lab
