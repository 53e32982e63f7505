#include "ui/sentence/layer_path.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/models/prepare.h"
#include "ui/plots/points.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/dimming.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMouseEvent>

namespace lab {
namespace {

Word wordOfReader(const Snapshot& snapshot)
{
    const Words words = wholeWordsOf(snapshot.plan(), snapshot.plan().catalog.at(snapshot[Stage::Shares]).rows);
    return words[wordWith(words, snapshot.reader())];
}

} // namespace

LayerPath::LayerPath(Results& results, ViewState& view)
    : m_results(results)
    , m_view(view)
    , m_fields{new QLineEdit, new QLineEdit}
    , m_job(new SideJob(results, this))
{
    setObjectName("meaning");
    setAccessibleName(tr("The word through the layers"));
    setToolTip(plainTip(tr("(x − a)·(b − a) ÷ |b − a|², on each layer’s result: x is the word here, a the word in the "
                           "lower sentence and b in the upper.")));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    for (const int end : {1, 0}) {
        QLineEdit* field = m_fields[end];
        field->setObjectName("between" + num(end));
        field->setAccessibleName(tr("The sentence at %1").arg(end));
        field->setMaxLength(INT_MAX);
        setRole(field, "slim");
        connect(field, &QLineEdit::editingFinished, this, &LayerPath::takeSentences);
        m_labels[end] = makeLabel({}, "label");
        layout->addLayout(inRow({m_labels[end], field}, 1));
    }
    layout->insertStretch(1);
}

QStringList LayerPath::sentencesFor(const Snapshot& snapshot)
{
    if (!snapshot.plan().scene.isPretrained() || snapshot.view.head.stack != Stack::Main)
        return {};
    const ReadyPair* ready = readyPairFor(wordOfReader(snapshot).text);
    return snapshot.view.between.isEmpty() && ready ? ready->sentences : snapshot.view.between;
}

void LayerPath::takeSentences()
{
    if (std::ranges::none_of(m_fields, &QLineEdit::isModified))
        return;
    const QStringList typed{m_fields[0]->text(), m_fields[1]->text()};
    for (QLineEdit* field : m_fields)
        field->setModified(false);
    m_view.change([&](View& view) { view.between = typed.join(QString()).isEmpty() ? QStringList() : typed; });
}

LayerPath::Path LayerPath::follow(const Trace& trace, const Word& word, const QStringList& sentences,
                                  std::shared_ptr<const Ends> ends, const Job& job)
{
    Scene unedited = trace.plan().scene;
    unedited.edits.clear();
    if (!ends || ends->unedited != unedited || ends->tokens != word.tokens || ends->sentences != sentences) {
        Ends fresh{unedited, word.tokens, sentences, resultsIn(sentences[0], word.text, trace, job),
                   resultsIn(sentences[1], word.text, trace, job)};
        const Trace bare = Trace::evaluate(prepare(unedited, &trace.plan()), &trace, job);
        fresh.positions = positionsBetween(resultsOf(bare, word.tokens, job), fresh.a, fresh.b);
        ends = std::make_shared<const Ends>(std::move(fresh));
    }
    return {ends, positionsBetween(resultsOf(trace, word.tokens, job), ends->a, ends->b)};
}

void LayerPath::take(const Path& path)
{
    m_path = path;
    setAccessibleDescription(
        path.now.size() == 0
            ? path.note
            : tr("In the last layer it is at %1.").arg(formatNumber(path.now.tail(1)[0], {.decimals = 2})));
    update();
}

void LayerPath::present(const Snapshot& snapshot)
{
    const QStringList sentences = sentencesFor(snapshot);
    const Word word = wordOfReader(snapshot);
    if (const QString name = inQuotes(word.label, 16); std::exchange(m_word, name) != name)
        take({});
    const ReadyPair* ready = readyPairFor(word.text);
    m_senses = ready && ready->sentences == sentences
        ? QStringList{lab::tr(ready->senses[0]), lab::tr(ready->senses[1])}
        : QStringList{tr("sense 0"), tr("sense 1")};
    for (const int end : {0, 1}) {
        QLineEdit* field = m_fields[end];
        m_labels[end]->setText(tr("%1, as in").arg(m_senses[end]));
        field->setPlaceholderText(tr("A sentence with %1").arg(m_word));
        if (!field->isModified() && field->text() != sentences[end]) {
            field->setText(sentences[end]);
            field->setCursorPosition(0);
        }
    }
    update();

    const Trace* trace = snapshot.traceToTell({Stage::Result});
    if (!trace || sentences.contains(QString())) {
        m_job->cancel();
        take({.note = trace ? tr("Type two sentences that use %1 in different senses.").arg(m_word)
                            : tr("This picture appears once no number is hidden.")});
    } else if (trace->isComplete()) {
        const HeadId last{Stack::Main, snapshot.plan().architecture().layers - 1};
        m_job->runIfNew(trace->partOf(last[Stage::Result]), {word.tokens.first, word.label, sentences},
                        [=, this, trace = *trace, ends = m_path.ends](const Job& job) {
                            Path path;
                            const QString note = failureOf([&] { path = follow(trace, word, sentences, ends, job); });
                            path.note = note;
                            return [this, path] {
                                take(path);
                                Q_EMIT finished();
                            };
                        });
    }
    m_lateness.setWaiting(trace && (!trace->isComplete() || m_job->isRunning()));
}

QString LayerPath::verdict() const
{
    return m_path.now.size() == 0
        ? QString()
        : tr("%1 ends nearer to %2").arg(m_word, m_senses[m_path.now.tail(1)[0] > 0.5 ? 1 : 0]);
}

Axes LayerPath::axes() const
{
    const double low = std::min({0.0, m_path.now.minCoeff(), m_path.ends->positions.minCoeff()});
    const double high = std::max({1.0, m_path.now.maxCoeff(), m_path.ends->positions.maxCoeff()});
    return {{-0.3, low, static_cast<double>(m_path.now.size()) - 0.4, high - low},
            QRectF(QPointF(px(44), m_fields[1]->geometry().bottom() + px(11)),
                   QPointF(width() - px(104), m_fields[0]->y() - px(22)))};
}

void LayerPath::paintEvent(QPaintEvent*)
{
    const Theme& t = theme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(fontOf(px(13)));
    painter.setPen(t.muted);
    if (m_path.now.size() == 0) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, m_path.note);
        return;
    }
    const Axes plot = axes();
    const auto lineThrough = [&](const VectorXd& positions) {
        QPolygonF points;
        for (int layer = 0; layer < positions.size(); ++layer)
            points << plot.toPixels({1.0 * layer, positions[layer]});
        return points;
    };
    const QPolygonF points = lineThrough(m_glide.towards(m_path.now, m_results.isDragging()));
    const QRectF below(0, plot.pixels.bottom() + px(4), 0, px(16));
    writeText(painter, below, Qt::AlignLeft, tr("layer"));
    const int stride = qCeil(static_cast<double>(points.size()) * px(22) / plot.pixels.width());
    for (int layer = 0; layer < points.size(); layer += stride)
        writeText(painter, below.translated(points[layer].x(), 0), Qt::AlignHCenter, num(layer));
    for (const int end : {0, 1}) {
        const double y = plot.toPixels({0, 1.0 * end}).y();
        painter.setPen(t.muted);
        writeText(painter, {0, y, plot.pixels.left() - px(8), 0}, Qt::AlignRight, num(end));
        painter.setPen(QPen(t.control, 1.5));
        painter.drawLine(QLineF(plot.pixels.left(), y, plot.pixels.right(), y));
    }

    Labeller labels(
        painter,
        QRectF(QPointF(plot.pixels.right() - px(20), plot.pixels.top() - px(10)), QPointF(width(), below.bottom())),
        px(14));
    const QPolygonF unedited = lineThrough(m_path.ends->positions);
    const bool moved = m_path.now != m_path.ends->positions;
    painter.setPen(QPen(t.muted, 1.5, Qt::DashLine));
    if (moved)
        painter.drawPolyline(unedited);
    painter.setPen(QPen(t.output, px(3), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points);
    for (const QPointF& point : points)
        paintPoint(painter, point, px(point == points.last() ? 8 : 4.5), t.output, false);
    const auto lastOf = [](const VectorXd& positions) { return formatNumber(positions.tail(1)[0], {.decimals = 2}); };
    labels.write(points.last(), px(8), tr("here %1").arg(lastOf(m_path.now)), t.output, QFont::Bold);
    if (moved)
        labels.write(unedited.last(), px(6), tr("was %1").arg(lastOf(m_path.ends->positions)), t.muted, QFont::Normal);
    if (m_results.isStale() || m_lateness.isLate())
        dim(painter, rect());
}

void LayerPath::mousePressEvent(QMouseEvent* event)
{
    if (m_path.now.size() == 0 || !axes().pixels.adjusted(0, -px(8), px(8), px(8)).contains(event->position()))
        return;
    const Cell result{HeadId{Stack::Main, qRound(axes().toNumbers(event->position()).x())}[Stage::Result],
                      m_view.focus().reader, 0};
    if (m_view.plan().has(result))
        m_view.inspect(result);
}

} // namespace lab
