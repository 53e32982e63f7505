#include "core/scene/names.h"

#include "core/base/error.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace lab {
namespace {

using enum Stage;
using enum Scope;

constexpr const char* gainMeaning = QT_TRANSLATE_NOOP("lab", "Learned: multiplies each coordinate after a norm.");
constexpr const char* shiftMeaning = QT_TRANSLATE_NOOP("lab", "Learned: added to each coordinate after a norm.");
constexpr const char* biasMeaning = QT_TRANSLATE_NOOP("lab", "Learned: added to every row of the product.");

constexpr auto stages = std::to_array<StageInfo>({
#define STAGE(constant, text, itsScope, itsNature, present, entry, ...)                                                \
    {.stage = Stage::constant, .name = (text), .scope = Scope::itsScope, .nature = Nature::itsNature, __VA_ARGS__},
#include "core/scene/stage_list.h"
});

QString indexText(int index)
{
    return index == every ? "*" : num(index);
}

int indexFrom(const QString& text)
{
    return text == "*" ? every : text.toInt();
}

} // namespace

std::span<const StageInfo> allStages()
{
    return stages;
}

const StageInfo& infoOf(Stage stage)
{
    return stages[static_cast<std::size_t>(stage)];
}

Stage firstFormOf(Stage stage)
{
    return infoOf(stage).formOf.value_or(stage);
}

QString titleOf(Stage stage)
{
    return tr(infoOf(stage).title);
}

QString meaningOf(Stage stage)
{
    return tr(infoOf(stage).meaning);
}

QString definitionOf(Stage stage)
{
    const char* others = infoOf(stage).otherNames;
    return others ? tr("%1 Elsewhere: %2.").arg(meaningOf(stage), tr(others)) : meaningOf(stage);
}

std::optional<Stage> stageNamed(const QString& name)
{
    const auto found = std::ranges::find(stages, name, &StageInfo::name);
    return found == stages.end() ? std::nullopt : std::optional(found->stage);
}

MatrixId HeadId::operator[](Stage stage) const
{
    switch (infoOf(stage).scope) {
    case Model: return {stage, {}};
    case Text: return {stage, {stack == Stack::Main ? Stack::Main : Stack::Decoder}};
    case Layer: return {stage, {stack, layer}};
    case Head: break;
    }
    return {stage, *this};
}

bool MatrixId::covers(const MatrixId& other) const
{
    return stage == other.stage && place.stack == other.place.stack
        && (place.layer == every || place.layer == other.place.layer)
        && (place.head == every || place.head == other.place.head);
}

MatrixId firstOf(const MatrixId& name)
{
    return {name.stage, {name.place.stack, std::max(name.place.layer, 0), std::max(name.place.head, 0)}};
}

MatrixId parseName(const QString& name)
{
    static const QRegularExpression form(
        R"(^(?:(layer|decoder|cross)\.(?:(\*|\d{1,6})\.(?:head\.(\*|\d{1,6})\.)?)?)?([a-z_]+)\z)");
    const QRegularExpressionMatch parts = form.match(name);
    const std::optional<Stage> stage = stageNamed(parts.captured(4));
    if (!stage)
        throw Error(tr("unknown matrix name %1; names look like “shares” or “layer.0.head.1.q”").arg(inQuotes(name)));

    HeadId place{Stack::Main, indexFrom(parts.captured(2)), indexFrom(parts.captured(3))};
    if (parts.hasCaptured(1))
        place.stack = static_cast<Stack>(std::ranges::find(stackNames, parts.captured(1)) - stackNames.begin());
    const MatrixId id = place[*stage];

    const Scope written = parts.hasCaptured(3) ? Head : parts.hasCaptured(2) ? Layer : Text;
    const bool fits = written == id.scope() && (written != Text || place.stack == Stack::Decoder);
    if (parts.hasCaptured(1) && !fits)
        throw Error(tr("unknown matrix name %1; did you mean %2?").arg(inQuotes(name), inQuotes(fullName(id))));
    return id;
}

HeadId parseHead(const QString& name)
{
    static const QRegularExpression form(R"(^(layer|decoder|cross)\.\d{1,6}\.head\.\d{1,6}\z)");
    if (!form.match(name).hasMatch())
        throw Error(tr("%1 is not one head; heads look like “layer.0.head.1”").arg(inQuotes(name)));
    return parseName(name + u'.' + infoOf(Shares).name).place;
}

QString fullName(const MatrixId& id)
{
    QStringList parts;
    if (id.scope() >= Layer || id.place.stack != Stack::Main)
        parts << stackNames[static_cast<std::size_t>(id.place.stack)];
    if (id.scope() >= Layer)
        parts << indexText(id.place.layer);
    if (id.scope() == Head)
        parts << "head" << indexText(id.place.head);
    parts << infoOf(id.stage).name;
    return parts.join(u'.');
}

QString shortName(const MatrixId& id)
{
    return id.place == HeadId{} ? infoOf(id.stage).name : fullName(id);
}

} // namespace lab
