// The body of a card on the Why page: what a method does, its picture, and what it can't show.
#pragma once

#include <QWidget>

class QLabel;

namespace lab {

class MethodPanel : public QWidget {
    Q_OBJECT

public:
    /// `legend` may be null.
    MethodPanel(const QString& method, QWidget* picture, QWidget* legend, const QString& limit);

    void setMethod(const QString& method);

private:
    QLabel* m_method;
};

} // namespace lab
