// The pictures of the Spread page: the scores' standard deviation against d, and one row of shares as bars.
#pragma once

#include "core/analysis/spread.h"

#include <QWidget>

namespace lab {

struct Axes;

class SpreadCurves : public QWidget {
    Q_OBJECT

public:
    SpreadCurves();
    void present(std::shared_ptr<const Spread> spread, int size);

Q_SIGNALS:
    void sizePicked(int size);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    Axes axes() const;

    std::shared_ptr<const Spread> m_spread;
    int m_size = 1;
};

class ShareColumns : public QWidget {
    Q_OBJECT

public:
    ShareColumns(const QString& name, const QString& spokenName);
    /// Both are 1 × keys.
    void present(const Table& scores, const Table& shares);
    const Table& shares() const { return m_shares; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Table m_scores;
    Table m_shares;
};

} // namespace lab
