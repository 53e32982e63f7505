#include "core/teaching/quantities.h"

#include "core/analysis/kv_cache.h"
#include "core/base/error.h"
#include "core/explanation/words.h"

#include <QRegularExpression>

namespace lab {
namespace {

const QStringList quantityNames{"cache_bytes", "largest", "total", "sum"}; // as in Quantity::Kind

/// `cacheBytes` and `slip` are how they are worked out.
std::vector<double> workedOut(const Sheet& sheet, const View& view, const std::vector<Quantity>& quantities,
                              double cacheBytes, OnlineSoftmax::Slip slip)
{
    const Plan& plan = sheet.plan();
    std::optional<OnlineSoftmax> online;
    std::vector<double> values;
    for (const Quantity& quantity : quantities) {
        if (quantity.kind == Quantity::CacheBytes) {
            values.push_back(cacheBytes);
            continue;
        }
        if (!online)
            online.emplace(sheet, view.head, rowInView(plan, view),
                           OnlineSoftmax::blockSizeIn(view, plan.catalog.at(view.head[Stage::V]).rows.size), slip);
        const int block = std::min(view.step.value_or(INT_MAX), static_cast<int>(online->blocks().size())) - 1;
        const auto kind = static_cast<OnlineSoftmax::Number::Kind>(quantity.kind - Quantity::Largest);
        values.push_back(online->value({kind, block, quantity.col}).value_or(0));
    }
    return values;
}

} // namespace

Quantity Quantity::named(const QString& name)
{
    static const QRegularExpression form(R"(^(?:(cache_bytes|largest|total)|(sum)\.(\d{1,4}))\z)");
    const QRegularExpressionMatch parts = form.match(name);
    if (!parts.hasMatch())
        throw Error(
            tr("expected cache_bytes, largest, total or a coordinate such as sum.0, not %1").arg(inQuotes(name)));
    return {static_cast<Kind>(quantityNames.indexOf(parts.captured(1) + parts.captured(2))), parts.captured(3).toInt()};
}

QString Quantity::name() const
{
    return quantityNames[kind] + (kind == Sum ? u'.' + num(col) : QString());
}

QString Quantity::title() const
{
    return QStringList{tr("bytes"), tr("largest"), tr("total"), tr("sum, %1").arg(ordinal(col + 1))}[kind];
}

void checkQuantity(const Plan& plan, const View& view, const Quantity& quantity)
{
    const bool has = quantity.kind == Quantity::CacheBytes ? plan.architecture().start == Start::Tokens
                                                           : plan.has({view.head[Stage::V], 0, quantity.col})
            && plan.has({view.head[Stage::Output], rowInView(plan, view)});
    if (!has)
        throw Error(tr("this step’s scene has no %1").arg(inQuotes(quantity.name())));
}

int rowInView(const Plan& plan, const View& view)
{
    const Axis readers = plan.catalog.at(view.head[Stage::Shares]).rows;
    const bool selected
        = view.selection && plan.has(*view.selection) && plan.catalog.at(view.selection->matrix).rows == readers;
    return selected ? view.selection->row : readers.size - 1;
}

std::vector<double> valuesOf(const Sheet& sheet, const View& view, const std::vector<Quantity>& quantities)
{
    const qint64 size = CacheShape::of(sheet.plan().architecture(), view.whatIf).size();
    return workedOut(sheet, view, quantities, static_cast<double>(size), OnlineSoftmax::Slip::None);
}

std::vector<Slip> slipsFor(const Sheet& sheet, const View& view, const std::vector<Quantity>& quantities)
{
    const Architecture& model = sheet.plan().architecture();
    const CacheShape shape = CacheShape::of(model, view.whatIf);
    const auto size = static_cast<double>(shape.size());
    const auto slip = [&](Mistake mistake, const QString& advice, double bytes, OnlineSoftmax::Slip way = {}) {
        return Slip{mistake, advice, workedOut(sheet, view, quantities, bytes, way)};
    };
    if (quantities.front().kind != Quantity::CacheBytes)
        return {slip(Mistake::NotShrunk,
                     tr("The largest score has changed, so multiply what you kept by e^(old largest − new largest) "
                        "before you add."),
                     size, OnlineSoftmax::Slip::NoShrinking),
                slip(Mistake::NotSubtracted, tr("Subtract the largest score so far before you raise e."), size,
                     OnlineSoftmax::Slip::NoSubtracting)};
    return {
        slip(Mistake::KeysAlone, tr("That is half of it: the cache holds a key and a value for each token."), size / 2),
        slip(Mistake::KeysForEveryHead,
             tr("Heads that share their keys and values keep them once. Count the key heads."),
             size * model.headsPerKey),
        slip(Mistake::OneLayer, tr("Every layer has keys and values of its own."), size / shape.layers())};
}

} // namespace lab
