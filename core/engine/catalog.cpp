#include "core/engine/catalog.h"

#include "core/base/error.h"

namespace lab {
namespace {

using enum Stage;

/// The terms in which stage_list.h says when a model has a matrix.
struct StageConditions {
    const Architecture& model;
    HeadId here;

    bool always = true;
    bool hasNorms = model.normPlace != NormPlace::None;
    bool normsFirst = model.normPlace == NormPlace::Before;
    bool normsShift = model.normKind == NormKind::Layer && model.normsShift;
    bool normsAttention = hasNorms && (here.layer > 0 || model.normsFirstLayer);
    bool feedsForward = hasNorms && here.stack != Stack::Cross;
    bool predicts = model.prediction != Prediction::None;

    bool holdFor(Stage stage) const
    {
        switch (stage) {
#define STAGE(constant, name, scope, nature, present, ...)                                                             \
    case constant: return (present);
#include "core/scene/stage_list.h"
        }
        return false;
    }
};

/// The terms in which stage_list.h gives a matrix's shape and operands.
struct StageShapes : StageConditions {
    using Op = Operation;

    const Catalog& catalog;
    Catalog::Counts counts;

    Axis single;
    Axis readers = here.stack != Stack::Main || model.start > Start::Input ? Axis{Axis::Second, counts.second}
                                                                           : Axis{Axis::First, counts.first};
    Axis sources = here.stack == Stack::Decoder ? readers : Axis{Axis::First, counts.first};
    Axis predicted{Axis::Predicted, counts.predicted};
    Axis vocabulary{Axis::Vocabulary, model.vocabulary};
    Axis outcomes{model.classifies() ? Axis::Classes : Axis::Vocabulary, model.outcomes()};
    Axis width = coordinates(model.width);
    Axis outputWidth = model.ownOutputWidth > 0 ? coordinates(model.ownOutputWidth) : width;
    Axis headSize = coordinates(model.headSize);
    Axis valueSize = coordinates(model.valueSize);
    Axis allValues = coordinates(model.heads * model.valueSize);
    Axis wide = coordinates(model.feedForwardWidth);

    static Axis coordinates(int size) { return {Axis::Coordinates, size}; }

    MatrixId layerInput() const { return catalog.inputOf(here.stack, here.layer); }
    MatrixId lastResult() const { return catalog.inputOf(here.stack, model.layersOf(here.stack)); }
    /// What keys and values are made from.
    MatrixId textRead() const { return here.stack == Stack::Cross ? catalog.memory() : here[AttentionInput]; }
    /// The layer's input with all its attention added.
    MatrixId attended() const
    {
        return here.stack == Stack::Decoder ? HeadId{Stack::Cross, here.layer}[Result] : here[Residual];
    }
    /// The rows to predict from, matched with each word or label.
    Entry matched() const
    {
        const Stage rows = model.has(TransformGain) ? TransformResult
            : model.has(WTransform)                 ? TransformActivated
                                                    : PredictionInput;
        return made(predicted, outcomes, Op::RowProducts, {here[rows], catalog.unembedding(), here[BLogits]});
    }
    std::vector<MatrixId> ofEachHead(Stage stage) const
    {
        return catalog.expand({stage, {here.stack, here.layer, every}});
    }

    static Entry learned(Axis rows, Axis cols) { return {rows, cols}; }
    static Entry made(Axis rows, Axis cols, Operation operation, std::vector<MatrixId> operands = {})
    {
        return {rows, cols, operation, std::move(operands)};
    }

    Entry entryOf(Stage stage) const
    {
        switch (stage) {
#define STAGE(constant, name, scope, nature, present, entry, ...)                                                      \
    case constant: return (entry);
#include "core/scene/stage_list.h"
        }
        return {};
    }
};

/// Given numbers are attention alone. Only those that start from X have Wq, Wk and Wv.
bool isPartOfGiven(const Architecture& model, const MatrixId& id)
{
    switch (id.stage) {
    case Input:
    case AttentionInput: return model.start == Start::Input;
    case Concat: return model.has(Wo) || (model.heads > 1 && model.valueSize > 0);
    case Wo:
    case Bo:
    case Projected:
    case Result: return model.has(Wo);
    default: return id.scope() == Scope::Head && (model.start == Start::Input || id.nature() != Nature::Learned);
    }
}

/// The form of an operand that a step reads: the last, unless the step is itself one of its forms.
MatrixId formReadBy(Stage step, MatrixId operand, const Catalog& catalog)
{
    const Stage first = operand.stage;
    for (const StageInfo& info : allStages()) {
        if (info.formOf != first)
            continue;
        if (info.stage == step)
            break;
        if (catalog.has(operand.place[info.stage]))
            operand.stage = info.stage;
    }
    return operand;
}

} // namespace

bool Catalog::has(const MatrixId& id) const
{
    const Architecture& model = m_architecture;
    const bool placeExists
        = id.scope() >= Scope::Layer ? has(id.place) : id.place.stack == Stack::Main || model.crossLayers > 0;
    return placeExists && (model.start == Start::Tokens || isPartOfGiven(model, id))
        && StageConditions{model, id.place}.holdFor(id.stage);
}

bool Catalog::has(const HeadId& head) const
{
    return head.layer >= 0 && head.layer < m_architecture.layersOf(head.stack) && head.head >= 0
        && head.head < m_architecture.heads;
}

Entry Catalog::at(const MatrixId& id) const
{
    if (has(id)) {
        Entry entry = StageShapes{{m_architecture, id.place}, *this, m_counts}.entryOf(id.stage);
        std::erase_if(entry.operands, [&](const MatrixId& operand) { return !has(operand); });
        for (MatrixId& operand : entry.operands)
            operand = formReadBy(id.stage, operand, *this);
        return entry;
    }
    const QString name = inQuotes(shortName(id));
    const int layers = m_architecture.layersOf(id.place.stack);
    if (layers > 0 && id.place.layer >= layers)
        throw Error(tr("%1: layer %2 is out of range; the last is %3").arg(name, num(id.place.layer), num(layers - 1)));
    if (id.place.head >= m_architecture.heads)
        throw Error(tr("%1: head %2 is out of range; the last is %3")
                        .arg(name, num(id.place.head), num(m_architecture.heads - 1)));
    throw Error(tr("this scene has no matrix %1").arg(name));
}

std::vector<MatrixId> Catalog::formsOf(const MatrixId& id) const
{
    std::vector<MatrixId> forms;
    for (const StageInfo& info : allStages()) {
        if ((info.stage == id.stage || info.formOf == id.stage) && has(id.place[info.stage]))
            forms.push_back(id.place[info.stage]);
    }
    return forms;
}

std::vector<MatrixId> Catalog::matching(const MatrixId& name) const
{
    const HeadId first = firstOf(name).place;
    const int lastLayer = name.place.layer == every ? m_architecture.layersOf(first.stack) - 1 : first.layer;
    const int lastHead = name.place.head == every ? m_architecture.heads - 1 : first.head;
    std::vector<MatrixId> ids;
    for (int layer = first.layer; layer <= lastLayer; ++layer) {
        for (int head = first.head; head <= lastHead; ++head) {
            if (const MatrixId id{name.stage, {first.stack, layer, head}}; has(id))
                ids.push_back(id);
        }
    }
    return ids;
}

std::vector<MatrixId> Catalog::expand(const MatrixId& name) const
{
    std::vector<MatrixId> ids = matching(name);
    if (ids.empty())
        at(firstOf(name));
    return ids;
}

std::vector<MatrixId> Catalog::learned() const
{
    std::set<MatrixId> ids;
    for (const Stack stack : {Stack::Main, Stack::Decoder, Stack::Cross}) {
        for (int layer = 0; layer < m_architecture.layersOf(stack); ++layer) {
            for (const StageInfo& info : allStages()) {
                const MatrixId id = HeadId{stack, layer}[info.stage];
                if (info.nature == Nature::Learned && has(id))
                    ids.insert(id);
            }
        }
    }
    return {ids.begin(), ids.end()};
}

MatrixId Catalog::inputOf(Stack stack, int layer) const
{
    if (stack == Stack::Cross && m_architecture.hasDecoder)
        return HeadId{Stack::Decoder, layer}[Residual];
    return layer == 0 ? HeadId{stack}[Input] : HeadId{stack, layer - 1}[Result];
}

MatrixId Catalog::endOf(Stack stack) const
{
    return m_architecture.normPlace == NormPlace::Before ? HeadId{stack}[Final]
                                                         : inputOf(stack, m_architecture.layersOf(stack));
}

MatrixId Catalog::memory() const
{
    return m_architecture.hasDecoder ? endOf(Stack::Main) : HeadId{}[Input];
}

MatrixId Catalog::unembedding() const
{
    const Architecture& model = m_architecture;
    return HeadId{}[model.classifies() ? LabelTable : model.has(Unembedding) ? Unembedding : EmbeddingTable];
}

} // namespace lab
