#include "ui/why/method_panel.h"

#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace lab {

MethodPanel::MethodPanel(const QString& method, QWidget* picture, QWidget* legend, const QString& limit)
    : m_method(makeLabel(method, "muted", true))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, 0, 3);
    layout->setSpacing(3);
    layout->addWidget(m_method);
    layout->addWidget(picture, 1);
    if (legend)
        layout->addWidget(legend);
    layout->addWidget(makeLabel(limit, "muted", true));
}

void MethodPanel::setMethod(const QString& method)
{
    m_method->setText(method);
}

} // namespace lab
