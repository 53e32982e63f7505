#include "core/models/given.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/engine/overlay.h"

namespace lab {
namespace {

using enum Stage;

/// A starting point. Each needs all of its own matrices, and none of another's.
struct Way {
    Start start;
    std::vector<Stage> needs;
    Stage values;
};

bool gives(const Scene& scene, Stage stage)
{
    return std::ranges::any_of(scene.matrices, [&](const auto& entry) { return entry.first.stage == stage; });
}

Way wayOf(const Scene& scene)
{
    const std::vector<Way> ways{{Start::Input, {Input, Wq, Wk}, Wv},
                                {Start::QueriesAndKeys, {Q, K}, V},
                                {Start::Scores, {Scores}, V},
                                {Start::Scores, {Shares}, V}};
    const auto has = [&](Stage stage) { return gives(scene, stage); };
    const auto way = std::ranges::find_if(ways, [&](const Way& one) { return std::ranges::any_of(one.needs, has); });
    if (way == ways.end())
        throw Error(tr("Given numbers need “matrices” to start from: “scores”, “shares”, “q” and “k”, "
                       "or “input”, “wq” and “wk”."));

    const Stage present = *std::ranges::find_if(way->needs, has);
    const auto require = [&](Stage stage, Stage needed) {
        if (has(stage) && !has(needed))
            throw Error(tr("Given numbers with %1 also need %2.")
                            .arg(inQuotes(infoOf(stage).name), inQuotes(infoOf(needed).name)));
    };
    for (const Stage needed : way->needs)
        require(present, needed);
    std::vector<Stage> allowed{way->values, Mask, Scale, Wo, Bo};
    std::ranges::copy(way->needs, std::back_inserter(allowed));
    if (way->start == Start::Input)
        allowed.insert(allowed.end(), {Bq, Bk, Bv});
    for (const auto& [id, numbers] : scene.matrices) {
        if (std::ranges::count(allowed, id.stage) == 0)
            throw Error(tr("Given numbers start from one place, so %1 can’t be given together with %2.")
                            .arg(inQuotes(shortName(id)), inQuotes(infoOf(present).name)));
    }
    for (const auto& [stage, needed] : {std::pair{Bv, Wv}, {Wo, way->values}, {Bo, Wo}})
        require(stage, needed);
    return *way;
}

/// A mask or a scale is laid over the heads that there are. Every other name adds to their number.
bool makesHeads(const MatrixId& name)
{
    return name.stage != Mask && name.stage != Scale;
}

void countHeads(const Scene& scene, Architecture& model)
{
    for (const auto& [name, numbers] : scene.matrices) {
        if (!makesHeads(name))
            continue;
        model.layers = std::max(model.layers, std::min(name.place.layer, limits::givenHeads) + 1);
        model.heads = std::max(model.heads, std::min(name.place.head, limits::givenHeads) + 1);
    }
    if (model.layers * model.heads > limits::givenHeads)
        throw Error(tr("The names of the matrices are past the limit of 10,000 heads in all."));
}

/// What one head or layer is given, all are.
void checkComplete(const Scene& scene, const Architecture& model)
{
    std::set<Stage> stages;
    for (const auto& [name, numbers] : scene.matrices) {
        checkGivenSide(*numbers, inQuotes(shortName(name)));
        stages.insert(name.stage);
    }
    qint64 total = 0;
    for (const Stage stage : stages) {
        const Scope scope = infoOf(stage).scope;
        const int heads = scope == Scope::Head ? model.heads : 1;
        for (int index = 0; index < (scope >= Scope::Layer ? model.layers : 1) * heads; ++index) {
            const MatrixId id = HeadId{Stack::Main, index / heads, index % heads}[stage];
            const TablePtr numbers = scene.supplied(id);
            if (!numbers && makesHeads(id))
                throw Error(tr("The names of the matrices make %1 of %2, but %3 is missing.")
                                .arg(tr("%n layer(s)", nullptr, model.layers), tr("%n head(s)", nullptr, model.heads),
                                     inQuotes(fullName(id))));
            total += numbers && (makesHeads(id) || index == 0) ? numbers->size() : 0;
        }
    }
    if (const bool shares = stages.contains(Shares); total > (shares ? limits::attentionNumbers : limits::givenNumbers))
        throw Error((shares ? tr("There are %1 given numbers, past the limit of 10 million in all.")
                            : tr("There are %1 given numbers, past the limit of 4 million in all."))
                        .arg(total));
}

/// Those of layer 0, head 0; 0 if there is no such matrix. Only one starting point is present, so sizes can be added.
struct Sizes {
    const Scene& scene;

    int rows(Stage stage) const { return scene.supplied(stage) ? static_cast<int>(scene.supplied(stage)->rows()) : 0; }
    int cols(Stage stage) const { return scene.supplied(stage) ? static_cast<int>(scene.supplied(stage)->cols()) : 0; }
    int readers() const { return rows(Input) + rows(Q) + rows(Scores) + rows(Shares); }
    int sources() const { return rows(Input) + rows(K) + cols(Scores) + cols(Shares); }
};

/// These matrices set one of the sizes themselves, so only their other side can show that they are transposed.
void checkNotTransposed(const Scene& scene, const Architecture& model)
{
    const Sizes sizes{scene};
    const auto check = [&](Stage stage, int side, int otherSide, int wanted) {
        if (side > 0 && side != wanted && otherSide == wanted)
            throw Error(tr("%1 is %2, which doesn’t fit the other matrices. %3.")
                            .arg(inQuotes(infoOf(stage).name), shapeText(sizes.rows(stage), sizes.cols(stage)),
                                 Overlay::transposingAdvice(HeadId{}[stage])));
    };
    const auto checkRows = [&](Stage stage, int wanted) { check(stage, sizes.rows(stage), sizes.cols(stage), wanted); };
    const auto checkCols = [&](Stage stage, int wanted) { check(stage, sizes.cols(stage), sizes.rows(stage), wanted); };
    for (const Stage stage : {Wq, Wk, Wv})
        checkRows(stage, model.width);
    checkCols(Input, sizes.rows(Wq));
    checkCols(K, model.headSize);
    checkCols(Q, sizes.cols(K));
    checkRows(V, sizes.sources());
    checkRows(Wo, model.heads * model.valueSize);
}

Tokens labelled(const QStringList& labels, Index count, const QString& side, const std::function<QString(int)>& standIn)
{
    if (!labels.isEmpty() && labels.size() != count)
        throw Error(
            tr("labels.%1 has %n labels, but the matrices need %2", nullptr, labels.size()).arg(side, num(count)));
    Tokens tokens;
    for (int index = 0; index < count; ++index)
        tokens.append({.id = index, .text = labels.isEmpty() ? standIn(index) : labels[index]});
    return tokens;
}

} // namespace

ModelPtr makeGiven(const Scene& scene)
{
    auto given = std::make_shared<Model>();
    Architecture& model = given->architecture = {.start = wayOf(scene).start};
    countHeads(scene, model);
    checkComplete(scene, model);
    const Sizes sizes{scene};
    model.width = sizes.cols(Input);
    model.headSize = sizes.cols(Wq) + sizes.cols(Q);
    model.valueSize = sizes.cols(Wv) + sizes.cols(V);
    model.ownOutputWidth = sizes.cols(Wo);
    for (const Stage stage : {Bq, Bk, Bv, Wo, Bo}) {
        if (scene.supplied(stage))
            model.extras.insert(stage);
    }
    checkNotTransposed(scene, model);
    if (model.start == Start::Input && model.layers > 1 && model.ownOutputWidth != model.width)
        throw Error(tr("Each layer reads the result of the one before, so each needs a “wo” that leads back to the %n "
                       "coordinate(s) of “input”.",
                       nullptr, model.width));

    // The given weights are laid over these zeros.
    given->loadWeights = [catalog = Catalog(model, {})](const Job&) {
        auto parameters = std::make_shared<Parameters>();
        for (const MatrixId& id : catalog.learned()) {
            const Entry entry = catalog.at(id);
            const int cols = entry.cols.size * catalog.architecture().slotsOf(id.stage);
            parameters->emplace(id, Matrix::Zero(entry.rows.size, cols));
        }
        return parameters;
    };
    given->summary = model.layers * model.heads > 1
        ? tr("Given numbers: %1 × %2")
              .arg(tr("%n layer(s)", nullptr, model.layers), tr("%n head(s)", nullptr, model.heads))
        : tr("Given numbers, not learned from any text");
    return given;
}

std::pair<Tokens, Tokens> labelsOfGiven(const Scene& scene)
{
    const int readers = Sizes{scene}.readers();
    const int sources = Sizes{scene}.sources();
    const bool readsItself = scene.supplied(Input) != nullptr;
    if (readsItself && !scene.rowLabels.isEmpty() && !scene.colLabels.isEmpty() && scene.rowLabels != scene.colLabels)
        throw Error(tr("labels.rows and labels.cols differ, but the rows of “input” both read and are read"));
    const bool rowsNameBoth = readers == sources && scene.colLabels.isEmpty();
    const Tokens cols = labelled(rowsNameBoth ? scene.rowLabels : scene.colLabels, sources,
                                 rowsNameBoth ? "rows" : "cols", positionLetter);
    return {cols, labelled(scene.rowLabels, readers, "rows", [&](int index) {
                if (readers == 1 && !readsItself)
                    return tr("query");
                return readers == sources ? cols[index].text : tr("query %1").arg(index + 1);
            })};
}

void checkGivenSide(const Table& numbers, const QString& name)
{
    if (std::max(numbers.rows(), numbers.cols()) > limits::givenSide)
        throw Error(tr("%1 is %2, past the limit of 1,024 a side for given numbers.")
                        .arg(name, shapeText(numbers.rows(), numbers.cols())));
}

QString positionLetter(int index)
{
    constexpr int letters = 26;
    return (index >= letters ? positionLetter((index / letters) - 1) : QString()) + QChar('A' + (index % letters));
}

} // namespace lab
