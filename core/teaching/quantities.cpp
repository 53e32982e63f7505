#include "core/teaching/quantities.h"

#include "core/analysis/kv_cache.h"
#include "core/base/error.h"
#include "core/explanation/words.h"

#include <QRegularExpression>

namespace lab {
namespace {

const QStringList keptNames{"largest", "total", "sum"}; // in the order of their enum

/// The quantities as someone gets them who takes the cache to hold `cacheBytes`, and makes that `slip` in blocks.
std::vector<double> workedOut(const Sheet& sheet, const View& view, const std::vector<Quantity>& quantities,
                              double cacheBytes, OnlineSoftmax::Slip slip)
{
    const Plan& plan = sheet.plan();
    std::optional<OnlineSoftmax> online;
    std::vector<double> values;
    for (const Quantity& quantity : quantities) {
        if (!quantity.kept) {
            values.push_back(cacheBytes);
            continue;
        }
        if (!online)
            online.emplace(sheet, view.head, rowInView(plan, view),
                           OnlineSoftmax::blockSizeIn(view, plan.catalog.at(view.head[Stage::V]).rows.size), slip);
        const int block = std::min(view.step.value_or(INT_MAX), static_cast<int>(online->blocks().size())) - 1;
        values.push_back(online->value({*quantity.kept, block, quantity.col}).value_or(0));
    }
    return values;
}

} // namespace

Quantity Quantity::named(const QString& name)
{
    static const QRegularExpression form(R"(^(?:cache_bytes|(largest|total)|(sum)\.(\d{1,4}))\z)");
    const QRegularExpressionMatch parts = form.match(name);
    if (!parts.hasMatch())
        throw Error(
            tr("expected cache_bytes, largest, total or a coordinate such as sum.0, not %1").arg(inQuotes(name)));
    const qsizetype index = keptNames.indexOf(parts.captured(1) + parts.captured(2));
    return index < 0 ? Quantity()
                     : Quantity{static_cast<OnlineSoftmax::Number::Kind>(index), parts.captured(3).toInt()};
}

QString Quantity::name() const
{
    return kept ? keptNames[*kept] + (kept == Sum ? u'.' + num(col) : QString()) : "cache_bytes";
}

QString Quantity::title() const
{
    return kept ? QStringList{tr("largest"), tr("total"), tr("sum, %1").arg(ordinal(col + 1))}[*kept] : tr("bytes");
}

void checkQuantity(const Plan& plan, const View& view, const Quantity& quantity)
{
    const bool has = !quantity.kept ? plan.architecture().start == Start::Tokens
                                    : plan.has({view.head[Stage::V], 0, quantity.col})
            && plan.has({view.head[Stage::Output], rowInView(plan, view)});
    if (!has)
        throw Error(tr("this step’s scene has no %1").arg(inQuotes(quantity.name())));
}

std::optional<int> selectedRow(const Plan& plan, const View& view)
{
    const bool selected = view.selection && plan.has(*view.selection)
        && plan.catalog.at(view.selection->matrix).rows == plan.catalog.at(view.head[Stage::Shares]).rows;
    return selected ? std::optional(view.selection->row) : std::nullopt;
}

int rowInView(const Plan& plan, const View& view)
{
    return selectedRow(plan, view).value_or(plan.catalog.at(view.head[Stage::Shares]).rows.size - 1);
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
    if (quantities.front().kept)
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
