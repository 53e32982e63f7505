#include "tests/support/window_text.h"

#include <QAccessible>
#include <QImage>
#include <QPaintEngine>
#include <QPainter>

namespace lab::test {

namespace {

class TextRecorder : public QPaintEngine {
public:
    TextRecorder() : QPaintEngine(AllFeatures) {}

    bool begin(QPaintDevice*) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState&) override {}
    void drawPath(const QPainterPath&) override {}
    void drawPixmap(const QRectF&, const QPixmap&, const QRectF&) override {}
    void drawImage(const QRectF&, const QImage&, const QRectF&, Qt::ImageConversionFlags) override {}
    void drawPolygon(const QPointF*, int, PolygonDrawMode) override {}
    void drawTextItem(const QPointF& start, const QTextItem& item) override
    {
        texts << item.text();
        const QRectF ink = QFontMetricsF(item.font()).tightBoundingRect(item.text()).translated(start);
        placed << PlacedText{item.text(), painter()->transform().mapRect(ink)};
        QRectF seen(0, 0, paintDevice()->width(), paintDevice()->height());
        if (painter()->hasClipping())
            seen &= painter()->transform().mapRect(painter()->clipBoundingRect());
        if (seen.intersects(placed.last().ink) && !seen.adjusted(-1, -1, 1, 1).contains(placed.last().ink))
            cut << item.text();
        if (item.font().pixelSize() < 13 && !item.text().trimmed().isEmpty())
            small << item.text();
    }

    QStringList texts;
    QStringList small;
    QStringList cut;
    QList<PlacedText> placed;
};

/// An image lends it the sizes.
class RecordingDevice : public QImage {
public:
    explicit RecordingDevice(QSize size) : QImage(size, Format_Alpha8) {}

    int devType() const override { return QInternal::UnknownDevice; }
    QPaintEngine* paintEngine() const override { return &recorder; }

    mutable TextRecorder recorder;
};

template <typename List>
List recorded(QWidget& widget, List TextRecorder::* list)
{
    RecordingDevice device(widget.size());
    QPainter painter(&device);
    widget.render(&painter);
    return device.recorder.*list;
}

void addSpoken(QAccessibleInterface* item, QStringList& texts)
{
    constexpr int mostChildren = 400;
    if (!item || !item->isValid() || item->state().invisible)
        return;
    for (const QAccessible::Text kind : {QAccessible::Name, QAccessible::Description, QAccessible::Value})
        texts << item->text(kind);
    if (const auto* widget = qobject_cast<QWidget*>(item->object()))
        texts << widget->toolTip();
    for (int child = 0; child < std::min(item->childCount(), mostChildren); ++child)
        addSpoken(item->child(child), texts);
}

} // namespace

QStringList paintedText(QWidget& widget)
{
    return recorded(widget, &TextRecorder::texts);
}

QStringList textUnder13Pixels(QWidget& widget)
{
    return recorded(widget, &TextRecorder::small);
}

QList<PlacedText> placedText(QWidget& widget)
{
    return recorded(widget, &TextRecorder::placed);
}

QStringList cutText(QWidget& widget)
{
    return recorded(widget, &TextRecorder::cut);
}

QStringList spokenText(QWidget& widget)
{
    QStringList texts;
    addSpoken(QAccessible::queryAccessibleInterface(&widget), texts);
    return texts;
}

} // namespace lab::test
