// The selected row, animated from its query to its output. Every length and colour comes from the real numbers.
#pragma once

#include "ui/plots/plot.h"

#include <QVariantAnimation>

namespace lab {

class RowPlay : public Plot {
    Q_OBJECT

public:
    enum Phase : std::uint8_t { Match, Raise, Divide, Mix };

    explicit RowPlay(const Results& results);

    /// Plays all the phases. Without animation, it shows the end of the first.
    void start();
    /// To the end of the next or the previous phase; past either end, it closes.
    void step(int by);
    void dismiss();
    bool isShowing() const { return m_time.has_value(); }
    bool isMoving() const { return m_clock.state() == QAbstractAnimation::Running; }
    Phase phase() const;
    QString title() const;
    QString caption() const;

Q_SIGNALS:
    void phaseChanged();

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;

private:
    void setTime(std::optional<double> time);
    int phaseCount() const;

    std::optional<double> m_time; ///< phase p runs from just after p to p + 1
    QVariantAnimation m_clock;
};

} // namespace lab
