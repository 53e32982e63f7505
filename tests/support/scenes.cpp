#include "tests/support/scenes.h"

#include "core/analysis/named_masks.h"
#include "core/models/classroom_weights.h"

#include <sstream>

namespace lab::test {
namespace {

TablePtr randomTable(Random& random, int rows, int cols)
{
    return std::make_shared<const Table>(
        Table::NullaryExpr(rows, cols, [&] { return roundDecimal(random.between(-2, 2), 2); }));
}

Range randomRange(Random& random, int size)
{
    const int first = random.below(size);
    return random.pick(
        std::array{Range(), Range::only(first), Range::only(first), Range{first, first + random.below(size - first)}});
}

} // namespace

Scene sceneOf(QByteArray members)
{
    return parseScene("{\"format\": 1" + (members.isEmpty() ? members : ", " + members.replace('\'', '"')) + '}');
}

QString linkOf(const char* kind, QByteArray json)
{
    return QString("#%1=").arg(kind)
        + qCompress(json.replace('\'', '"'))
              .sliced(4)
              .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

Scene threePositions(const QByteArray& edits)
{
    return sceneOf("'model': 'given', 'matrices': {'scores': [[2, 1, 0]], 'v': [[2, 0], [0, 2], [1, 1]]}, 'edits': ["
                   + edits + ']');
}

Scene nearlyOverflowing()
{
    Scene scene{.model = givenModel, .settings = {.divide = false}};
    for (const auto& [name, rows] : {std::pair{"input", 2}, {"wq", 900}, {"wk", 900}})
        scene.matrices[parseName(name)] = std::make_shared<const Table>(Table::Constant(rows, 900, 1e6));
    return scene;
}

Sheet sheetOf(const Scene& scene, Arithmetic arithmetic)
{
    return {Trace::evaluate(prepare(scene)), arithmetic};
}

Table numbers(const Sheet& sheet, const QString& name)
{
    return sheet.grid(parseName(name)).table();
}

Table numbers(const Scene& scene, const QString& name, Arithmetic arithmetic)
{
    return numbers(sheetOf(scene, arithmetic), name);
}

double distance(const Table& a, const Table& b)
{
    if (a.rows() != b.rows() || a.cols() != b.cols() || a.hasNaN() || b.hasNaN())
        return std::numeric_limits<double>::infinity();
    return a.size() == 0 ? 0 : (a - b).cwiseAbs().maxCoeff();
}

QByteArray printed(const Table& table)
{
    std::ostringstream text;
    text << table.topLeftCorner(std::min<Index>(table.rows(), 4), std::min<Index>(table.cols(), 8))
                .format(Eigen::IOFormat(8, Eigen::DontAlignCols, " ", "; ", "", "", "[", "]"));
    return QByteArray::fromStdString(text.str());
}

QString errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        return error.message();
    }
    return "(no error)";
}

QString randomText(Random& random, int words)
{
    QStringList text;
    while (text.size() < words)
        text << (random.below(8) == 0 ? "zzz" + num(random.below(3))
                                      : random.pick(ClassroomWeights::bundled().vocabulary));
    return text.join(u' ');
}

Scene randomScene(Random& random)
{
    const auto size = [&] { return 1 + random.below(random.below(4) == 0 ? 11 : 4); };
    Scene scene;
    scene.settings.divide = random.below(4) > 0;
    if (random.below(3) > 0) {
        scene.text = randomText(random, size());
        scene.secondText = random.below(4) == 0 ? randomText(random, size()) : QString();
        scene.settings.position = static_cast<Positions>(random.below(3));
        scene.settings.block = random.below(3) == 0;
        if (random.below(3) > 0) {
            scene.settings.embeddingSize = 2 + size();
            scene.settings.headSize = scene.settings.position == Positions::Rotary ? 2 * size() : size();
            scene.settings.heads = 1 + random.below(3);
            scene.settings.seed = random.below(100);
            scene.settings.setKeyHeads(random.below(3) == 0 ? 1 : scene.settings.heads);
        }
        scene.settings.firstPosition = random.below(3) == 0 ? random.below(200) : 0;
        return scene;
    }

    scene.model = givenModel;
    const std::array sizes{size(), size(), size(), size()};
    const auto [rows, cols, inner, values] = sizes;
    const auto give = [&](Stage stage, int height, int width) {
        scene.matrices[HeadId{}[stage]] = randomTable(random, height, width);
    };
    const int start = random.below(3);
    if (start == 0) {
        give(Stage::Input, rows, cols);
        give(Stage::Wq, cols, inner);
        give(Stage::Wk, cols, inner);
    } else if (start == 1) {
        give(Stage::Q, rows, inner);
        give(Stage::K, cols, inner);
    } else {
        give(Stage::Scores, rows, cols);
    }
    give(start == 0 ? Stage::Wv : Stage::V, cols, values);
    return scene;
}

std::vector<MatrixId> allMatrices(const Plan& plan)
{
    std::set<MatrixId> ids;
    for (const Stack stack : {Stack::Main, Stack::Decoder, Stack::Cross}) {
        for (const StageInfo& info : allStages()) {
            if (plan.catalog.has(HeadId{stack}[info.stage])) {
                const std::vector<MatrixId> all = plan.catalog.expand(HeadId{stack, every, every}[info.stage]);
                ids.insert(all.begin(), all.end());
            }
        }
    }
    return {ids.begin(), ids.end()};
}

Edit randomEdit(Random& random, const Plan& plan)
{
    std::vector<MatrixId> ids = allMatrices(plan);
    const bool maskOnly = random.below(4) == 0;
    std::erase_if(ids, [&](const MatrixId& id) {
        return id.nature() == Nature::Derived || (maskOnly && id.stage != Stage::Mask)
            || plan.catalog.at(id).rows.size == 0;
    });
    const MatrixId id = random.pick(ids);
    const Entry entry = plan.catalog.at(id);
    Edit edit{id, randomRange(random, entry.rows.size), randomRange(random, entry.cols.size),
              roundDecimal(random.between(-2, 2), 2)};
    if (id.scope() == Scope::Head && random.below(4) == 0)
        edit.at.place.head = every;
    if (id.stage == Stage::Mask) {
        edit.value = random.below(2);
        if (random.below(3) == 0)
            edit = {.at = edit.at, .rows = edit.rows, .pattern = static_cast<Pattern>(random.below(4))};
        else if (random.below(4) == 0)
            edit = NamedMask{static_cast<NamedMask::Kind>(random.below(3)), 1 + random.below(3), random.below(2)}.edit(
                edit.at, entry.cols.size);
    }
    return edit;
}

} // namespace lab::test
