// Shows long loading and evaluation, with a button that stops it.
#pragma once

#include "ui/document/results.h"

#include <QElapsedTimer>
#include <QWidget>

namespace lab {

class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    explicit ProgressStrip(Results& results);

private:
    QElapsedTimer m_busyFor;
};

} // namespace lab
