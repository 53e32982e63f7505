#include "core/explanation/words.h"

#include "core/base/decimal.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace lab {
namespace {

QString withVisibleSpaces(QString text)
{
    text.replace(u'\n', u'↵').replace(u'\t', u'→').replace(u'\r', u'␍');
    for (qsizetype i = 0; i < text.size() && text[i].isSpace(); ++i)
        text[i] = u'␣';
    return text;
}

QString repeatMark(const Plan& plan, Axis axis, int index)
{
    if (!axis.isTokens())
        return {};
    const QStringView text = QStringView(plan.tokenAt(axis, index).text).trimmed();
    for (int other = 0; other < axis.size; ++other) {
        if (other != index && QStringView(plan.tokenAt(axis, other).text).trimmed() == text)
            return " (" + num(axis.kind == Axis::Predicted ? plan.predicted[index] : index) + u')';
    }
    return {};
}

QString rangeName(const Plan& plan, Axis axis, Range range)
{
    const QString first = nameAt(plan, axis, range.first);
    return range.isSingle() ? first : tr("%1 to %2").arg(first, nameAt(plan, axis, range.last));
}

QString describePattern(const Edit& edit)
{
    switch (edit.pattern.value_or(Pattern::None)) {
    case Pattern::Causal: return tr("Causal mask: no token reads a later one");
    case Pattern::NoSelf: return tr("No token reads itself");
    case Pattern::Window:
        return tr("Window: tokens read no farther than %1 away").arg(edit.radius)
            + (edit.firstColumns > 0 ? tr(", and the first %n token(s)", nullptr, edit.firstColumns) : QString());
    case Pattern::Prefix:
        return tr("Prefix: all read the first %n token(s), and no other later one", nullptr, edit.firstColumns);
    case Pattern::Invert: return tr("Mask inverted");
    case Pattern::None: break;
    }
    return tr("Every cell is allowed");
}

QString describeMask(const Plan& plan, const Entry& entry, const Edit& edit)
{
    const QString readers = edit.rows.isAll() ? tr("every row") : rangeName(plan, entry.rows, edit.rows);
    const QString sources = edit.cols.isAll() ? tr("any column") : rangeName(plan, entry.cols, edit.cols);
    const bool whole = edit.rows.isAll() && edit.cols.isAll();
    if (edit.pattern)
        return whole ? describePattern(edit) : tr("%1 (%2, from %3)").arg(describePattern(edit), readers, sources);
    if (edit.value != 0)
        return whole ? describePattern(edit) : tr("%1 may read from %2").arg(readers, sources);
    if (whole)
        return tr("Everything is excluded");
    return edit.rows.isAll() ? tr("No row may read from %1").arg(sources)
                             : tr("%1 may not read from %2").arg(readers, sources);
}

} // namespace

QString ordinal(int number)
{
    const int last = number % 100 / 10 == 1 ? 0 : number % 10;
    return (last == 1 ? tr("%1st") : last == 2 ? tr("%1nd") : last == 3 ? tr("%1rd") : tr("%1th")).arg(number);
}

QString labelOf(const QString& tokenText)
{
    static const QRegularExpression byte("<0x([0-9A-F]{2})>");
    QString label = withVisibleSpaces(tokenText);
    return label.contains("<0x") ? label.replace(byte, "‹\\1›").replace("›‹", " ") : label;
}

QString labelOf(const Token& token, const QString& text)
{
    const QString source = text.mid(token.begin, token.end - token.begin).trimmed();
    if (!token.text.contains("<0x") || source.contains("<0x"))
        return withVisibleSpaces(token.text);
    const QString bytes = labelOf(token.text);
    return source.isEmpty() ? bytes : source + u' ' + bytes;
}

QString labelAt(const Plan& plan, Axis axis, int index)
{
    if (axis.kind == Axis::Predicted && plan.architecture().pooling == Pooling::Mean)
        return tr("all tokens");
    if (axis.isTokens()) {
        const QString label
            = labelOf(plan.tokenAt(axis, index), axis.kind == Axis::Second ? plan.scene.secondText : plan.scene.text);
        return label.size() > 1 && label[0] == u'␣' && label[1] != u'␣' ? label.mid(1) : label;
    }
    if (axis.kind == Axis::Vocabulary)
        return labelOf(plan.model->tokenizer->textOf(index));
    if (axis.kind == Axis::Classes)
        return labelOf(plan.model->classes[index]);
    if (axis.kind == Axis::Single)
        return {};
    return plan.scene.isGiven() ? ordinal(index + 1) : plan.model->coordinates.value(index, num(index));
}

QString uniqueLabelAt(const Plan& plan, Axis axis, int index)
{
    return labelAt(plan, axis, index) + repeatMark(plan, axis, index);
}

QStringList axisLabels(const Plan& plan, Axis axis)
{
    QStringList labels;
    for (int index = 0; index < axis.size; ++index)
        labels << uniqueLabelAt(plan, axis, index);
    return labels;
}

QStringList tokenLabels(const Plan& plan, Stack stack)
{
    return axisLabels(plan, plan.catalog.at(HeadId{stack}[Stage::Input]).rows);
}

QString nameAt(const Plan& plan, Axis axis, int index)
{
    const QString label = labelAt(plan, axis, index);
    if (axis.kind == Axis::Coordinates && plan.model->isDesigned())
        return tr("coordinate %1").arg(inQuotes(label));
    if (axis.kind == Axis::Coordinates)
        return (plan.scene.isGiven() ? tr("%1 coordinate") : tr("coordinate %1")).arg(label);
    return label.isEmpty() ? num(index) : inQuotes(label) + repeatMark(plan, axis, index);
}

QString cellName(const Plan& plan, const Cell& cell)
{
    const Entry entry = plan.catalog.at(cell.matrix);
    QStringList indices{uniqueLabelAt(plan, entry.rows, cell.row), uniqueLabelAt(plan, entry.cols, cell.col)};
    indices.removeAll(QString());
    return titleOf(cell.matrix.stage) + (indices.isEmpty() ? QString() : u'[' + indices.join(", ") + u']');
}

QString placeName(const Plan& plan, const MatrixId& id)
{
    const Architecture& model = plan.architecture();
    const HeadId place = id.place;
    QStringList parts;
    if (place.stack != Stack::Main)
        parts << (place.stack == Stack::Cross ? tr("cross-attention") : tr("decoder"));
    else if (model.hasDecoder && id.scope() != Scope::Model)
        parts << tr("encoder");
    if (id.scope() >= Scope::Layer && model.layersOf(place.stack) > 1)
        parts << (place.layer == every ? tr("every layer") : tr("layer %1").arg(place.layer));
    if (id.scope() == Scope::Head && model.heads > 1)
        parts << (place.head == every ? tr("every head") : tr("head %1").arg(place.head));
    return parts.join(", ");
}

QString divisorText(const Architecture& model, int layer)
{
    QStringList divisors;
    if (model.divideByRoot && model.start != Start::Scores)
        divisors << u'√' + formatTyped(model.d());
    if (model.divideByLayer && layer > 0)
        divisors << num(layer + 1);
    return divisors.join(" ÷ ");
}

QString windowNote(const Architecture& model)
{
    return model.causal ? tr("This cell is outside the layer’s sliding window: a token reads only itself and the %n "
                             "token(s) before it.",
                             nullptr, model.reach)
                        : tr("This cell is outside the layer’s sliding window: a token reads only itself and %n "
                             "token(s) on each side.",
                             nullptr, model.reach);
}

QString maskAdvice(const Model& model)
{
    return tr("This model guesses hidden words, and the text has none. Type %1 where a word should be guessed.")
        .arg(model.maskText());
}

QString describe(const Plan& plan, const Edit& edit)
{
    const MatrixId id = plan.catalog.expand(edit.at).front();
    const Entry entry = plan.catalog.at(id);
    const QString value = formatTyped(edit.value);
    const bool whole = edit.rows.isAll() && edit.cols.isAll();

    if (edit.block) {
        const QString shape = shapeText(edit.block->rows(), edit.block->cols());
        return edit.block->size() == Index{entry.rows.size} * entry.cols.size
            ? tr("%1 set to your %2 table").arg(titleOf(id.stage), shape)
            : tr("Your %1 table put in at %2").arg(shape, cellName(plan, {id, edit.rows.first, edit.cols.first}));
    }
    if (id.stage == Stage::Mask)
        return describeMask(plan, entry, edit);
    if (id.stage == Stage::Scale)
        return tr("Scores multiplied by %1").arg(value);
    if (edit.switchesOff())
        return tr("Head switched off");
    if (edit.rows.isSingle() && edit.cols.isSingle() && !edit.compared)
        return tr("%1 set to %2").arg(cellName(plan, {id, edit.rows.first, edit.cols.first}), value);

    QStringList where;
    if (!edit.rows.isAll())
        where << tr("row %1").arg(rangeName(plan, entry.rows, edit.rows));
    if (!edit.cols.isAll())
        where << tr("column %1").arg(rangeName(plan, entry.cols, edit.cols));
    if (edit.compared)
        return whole ? tr("%1 taken from the compared text").arg(titleOf(id.stage))
                     : tr("%1 taken from the compared text in %2").arg(titleOf(id.stage), where.join(", "));
    return whole ? tr("All of %1 set to %2").arg(titleOf(id.stage), value)
                 : tr("%1 set to %2 in %3").arg(titleOf(id.stage), value, where.join(", "));
}

} // namespace lab
