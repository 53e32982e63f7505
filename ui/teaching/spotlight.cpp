#include "ui/teaching/spotlight.h"

#include "core/teaching/lesson_file.h"
#include "ui/matrix/matrix_view.h"
#include "ui/theme/theme.h"

#include <QEvent>
#include <QPainter>

namespace lab {

namespace {

/// A lesson says "scale_slider" for the control whose object is named "scaleSlider".
QString objectNameFor(QString word)
{
    if (!spotlightControls().contains(word)) // it names a matrix
        return word;
    for (qsizetype at = word.indexOf(u'_'); at >= 0; at = word.indexOf(u'_'))
        word.replace(at, 2, word[at + 1].toUpper());
    return word;
}

} // namespace

QStringList spotlightNamesIn(const QWidget& window)
{
    QStringList names;
    for (const MatrixView* view : window.findChildren<MatrixView*>()) {
        if (view->isVisible() && view->source().kind == Source::Numbers)
            names << shortName(view->source().id);
    }
    for (const QString& control : spotlightControls()) {
        if (std::ranges::any_of(window.findChildren<QWidget*>(objectNameFor(control)), &QWidget::isVisible))
            names << control;
    }
    return names;
}

Spotlight::Spotlight(const Results& results, QWidget* area) : QWidget(area)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    area->installEventFilter(this);
    m_later.setSingleShot(true);
    connect(&m_later, &QTimer::timeout, this, &Spotlight::place);
    connect(&results, &Results::changed, &m_later, qOverload<>(&QTimer::start));
}

void Spotlight::setNames(const QStringList& names)
{
    m_names = names;
    std::ranges::transform(m_names, m_names.begin(), objectNameFor);
    m_later.start();
}

QList<QWidget*> Spotlight::targets() const
{
    if (m_names.isEmpty())
        return {};
    QList<QWidget*> found = parentWidget()->findChildren<QWidget*>();
    found.removeIf([&](const QWidget* widget) {
        const auto* view = qobject_cast<const MatrixView*>(widget);
        if (!view || !view->isVisible())
            return !widget->isVisible() || !m_names.contains(widget->objectName());
        MatrixId id = view->source().id;
        const bool named = m_names.contains(shortName(id)) || m_names.contains(fullName(id));
        id = id.behind();
        return view->source().kind != Source::Numbers || !(named || m_names.contains(shortName(id)));
    });
    return found;
}

void Spotlight::place()
{
    QList<QRect> frames;
    for (const QWidget* target : targets())
        frames << QRect(target->mapTo(parentWidget(), QPoint()), target->size()).adjusted(-px(6), -px(3), px(6), px(3));
    if (frames == m_frames && geometry() == parentWidget()->rect())
        return;
    m_frames = frames;
    setGeometry(parentWidget()->rect());
    setVisible(!frames.isEmpty());
    raise();
    update();
}

bool Spotlight::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)
        m_later.start();
    return false;
}

void Spotlight::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QColor glow = theme().accentText;
    glow.setAlphaF(0.16F);
    for (const QRect& frame : std::as_const(m_frames)) {
        for (const QPen& pen : {QPen(glow, px(6)), QPen(theme().accentText, px(2))}) {
            painter.setPen(pen);
            painter.drawRoundedRect(frame, px(8), px(8));
        }
    }
}

} // namespace lab
