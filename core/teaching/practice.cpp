#include "core/teaching/practice.h"

#include "core/base/text.h"
#include "core/models/given.h"
#include "core/models/prepare.h"
#include "core/teaching/mistakes.h"

namespace lab {
namespace {

using enum Stage;

constexpr int positions = 3;
constexpr int headSize = 4; // so that √d is whole
constexpr int valueSize = 2;
constexpr int width = 2;
constexpr HeadId head;

Table wholeNumbers(Random& random, Index rows, Index cols, int least, int most)
{
    Table numbers(rows, cols);
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col)
            numbers(row, col) = least + random.below(most - least + 1);
    }
    return numbers;
}

/// No two of its known mistakes give the same size.
Problem drawCache(Random& random)
{
    const int keyHeads = random.pick(std::array{1, 2, 3});
    const int heads = keyHeads * random.pick(std::array{3, 4});
    const int size = random.pick(std::array{4, 8, 10, 16});
    const int layers = random.pick(std::array{3, 5, 6, 10, 12});
    const WhatIf whatIf{random.pick(std::array{20, 50, 100, 200, 500}), random.pick(std::array{2, 4}), layers};
    const Scene scene{.settings = {.headSize = size, .heads = heads, .keyHeads = keyHeads},
                      .edits = {{.at = {Mask, {Stack::Main, 0, every}}, .pattern = Pattern::Causal}},
                      .view = {.page = cachePage, .whatIf = whatIf}};
    return {scene,
            tr("A model has %1 layers like this one. In each, %2 heads of size %3 share %n key head(s). A number takes "
               "%4 bytes, and the text has {cache_tokens} tokens.",
               nullptr, keyHeads)
                .arg(num(layers), num(heads), num(size), num(whatIf.bytes))};
}

/// The second score is above the first, so that what is kept has to shrink.
Problem drawBlocks(Random& random)
{
    Table scores = wholeNumbers(random, 1, positions, 1, 3);
    scores(0, 1) += scores(0, 0);
    scores(0, 2) += random.below(4);
    Scene scene{
        .model = givenModel, .text = tr("Practice"), .view = {.page = blocksPage, .paper = true, .blockSize = 1}};
    scene.matrices = {{head[Scores], std::make_shared<const Table>(scores)},
                      {head[V], std::make_shared<const Table>(wholeNumbers(random, positions, valueSize, 1, 5))}};
    return {scene,
            tr("These scores are already scaled. Take the keys one at a time, and keep only the largest score, the "
               "total of e^(score − largest), and the sum of those powers times the values.")};
}

Problem draw(ProblemKind kind, Random& random)
{
    Problem problem;
    Scene& scene = problem.scene;
    scene.model = givenModel;
    scene.text = tr("Practice");
    scene.view.paper = true;
    const auto give = [&](Stage stage, int rows, int cols) {
        scene.matrices[head[stage]] = std::make_shared<const Table>(friendlyNumbers(stage, rows, cols, random));
    };

    if (kind == ProblemKind::Weights) {
        give(Input, positions, width);
        give(Wq, width, headSize);
        give(Wk, width, headSize);
        give(Wv, width, valueSize);
        problem.text = tr("The input and the weights are given, and the head size is 4. Work out the query of A, and "
                          "every key and value. Then find the shares of A, and its output.");
        return problem;
    }
    give(V, positions, valueSize);
    if (kind == ProblemKind::QueriesAndKeys) {
        give(Q, 1, headSize);
        give(K, positions, headSize);
        problem.text = tr("A query, three keys and their values are given, and the head size is 4. Find the shares, "
                          "and then the output.");
        return problem;
    }

    Table scores = friendlyNumbers(Scores, kind == ProblemKind::TwoRows ? 2 : 1, positions, random);
    problem.text = tr("These scores are already scaled. Find the shares, and then the output.");
    if (kind == ProblemKind::ZeroScore) {
        scores(0, random.below(positions)) = 0;
    } else if (kind == ProblemKind::Excluded) {
        const int col = random.below(positions);
        scene.edits << Edit::ofCell({head[Mask], 0, col}, 0);
        problem.text = tr("These scores are already scaled, and %1 is excluded. Find the shares, and then the output.")
                           .arg(positionLetter(col));
    } else if (kind == ProblemKind::TwoRows) {
        problem.text = tr("Two queries read A, B and C, and their scores are already scaled. Find the shares of "
                          "query 1, and then its output.");
    }
    scene.matrices[head[Scores]] = std::make_shared<const Table>(std::move(scores));
    return problem;
}

/// Small scores that need nothing subtracted, and in row 0 no two alike and no share too small to see.
bool isFriendly(const Sheet& sheet)
{
    const Table scores = sheet.grid(head[Scores]).table();
    const std::set<double> different(scores.row(0).begin(), scores.row(0).end());
    return scores.cwiseAbs().maxCoeff() <= 4 && scores.rowwise().maxCoeff().minCoeff() >= 0
        && different.size() == positions && *different.rbegin() - *different.begin() <= 3;
}

/// Whether row 0 of a matrix tells the right way and every mistake apart at two decimals, however it is rounded on the
/// way: the shares in some cell, and the output in each coordinate.
bool tellsApart(const std::vector<Sheet>& sheets, Stage stage)
{
    std::vector<Cell> cells(sheets.front().grid(head[stage]).cols());
    for (int col = 0; col < std::ssize(cells); ++col)
        cells[col] = {head[stage], 0, col};

    std::vector<std::pair<std::optional<Mistake>, std::vector<double>>> ways;
    for (const Sheet& sheet : sheets) {
        const Table right = sheet.grid(head[stage]).row(0).table();
        ways.emplace_back(std::nullopt, std::vector(right.data(), right.data() + right.size()));
        for (Slip& slip : slipsFor(sheet, cells))
            ways.emplace_back(slip.mistake, std::move(slip.answers));
    }
    for (const auto& [mistake, answers] : ways) {
        for (const auto& [other, others] : ways) {
            if (mistake >= other)
                continue;
            std::size_t alike = 0;
            for (std::size_t i = 0; i < cells.size(); ++i)
                alike += std::abs(answers[i] - others[i]) < 0.015 ? 1 : 0;
            if (alike >= (stage == Output ? 1 : cells.size()))
                return false;
        }
    }
    return true;
}

} // namespace

Table friendlyNumbers(Stage stage, Index rows, Index cols, Random& random)
{
    switch (stage) {
    case Input: return wholeNumbers(random, rows, cols, 0, 2);
    case Wq:
    case Wk: return wholeNumbers(random, rows, cols, -1, 1);
    case V: return wholeNumbers(random, rows, cols, -1, 5);
    case Scores: return wholeNumbers(random, rows, cols, 1, 8) / 2;
    default: return wholeNumbers(random, rows, cols, -1, 2);
    }
}

bool staysInVariants(const MatrixId& id)
{
    return id.stage == Mask || id.stage == Scale;
}

Table friendlyLike(Stage stage, const Table& own, Random& random)
{
    if (stage != Shares)
        return own.binaryExpr(friendlyNumbers(stage, own.rows(), own.cols(), random),
                              [](double old, double drawn) { return isExclusion(old) ? old : drawn; });
    constexpr int parts = 20;
    Table counts = (own.array() > 0).cast<double>();
    for (auto row : counts.rowwise()) {
        while (row.sum() > 0 && row.sum() < parts) {
            double& count = row[random.below(row.size())];
            count += count > 0 ? 1 : 0;
        }
    }
    return counts.array().colwise() / counts.rowwise().sum().array().max(1);
}

Problem practiceProblem(ProblemKind kind, Random& random)
{
    if (kind >= ProblemKind::Cache)
        return kind == ProblemKind::Cache ? drawCache(random) : drawBlocks(random);
    while (true) {
        Problem problem = draw(kind, random);
        const Trace trace = Trace::evaluate(prepare(problem.scene));
        const std::vector<Sheet> sheets{{trace, {}}, {trace, {true, 2}}, {trace, {true, 3}}};
        if (isFriendly(sheets.front()) && tellsApart(sheets, Output) && tellsApart(sheets, Shares))
            return problem;
    }
}

Problem practiceProblem(int seed, Practice practice)
{
    Random random(seed, "practice");
    if (practice == Practice::CacheAndBlocks)
        return practiceProblem(seed % 2 != 0 ? ProblemKind::Cache : ProblemKind::Blocks, random);
    return practiceProblem(static_cast<ProblemKind>(static_cast<unsigned>(seed) % attentionKinds), random);
}

} // namespace lab
