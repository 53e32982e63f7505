// The recipes of numbers that are given, looked up or copied.
#include "core/base/text.h"
#include "core/engine/operations.h"
#include "core/explanation/origins.h"
#include "core/explanation/recipe.h"
#include "core/explanation/words.h"

namespace lab {
namespace {

using enum Stage;

// Learned and Given, and any matrix that the scene supplies

Section explainGiven(const Formulas& formulas, const Cell& cell, const Entry&)
{
    const Stage stage = cell.matrix.stage;
    const TablePtr shares = formulas.plan.scene.supplied(cell.matrix.place[Shares]);
    if (stage == Scores && shares && (*shares)(cell.row, cell.col) == 0)
        return {
            .note = tr(
                "The given share is 0, which has no logarithm. The cell starts excluded, with a stand-in score of 0.")};
    if (stage == Scores && shares)
        return {.note = tr("The natural logarithm of the given share, so that softmax gives that share back.")};
    if (const TablePtr written = formulas.plan.scene.supplied(cell.matrix);
        stage == Scores && written && isExclusion((*written)(cell.row, cell.col)))
        return {.note = tr("The given score excludes its cell, which therefore has a stand-in score of 0.")};
    if (stage == Scores)
        return {.note = tr("A given score. It counts as already scaled, so it isn’t divided by √d again.")};
    if (formulas.plan.overlay.supplied(cell.matrix))
        return {.note = tr("A starting value that the scene gives.")};
    if (formulas.plan.model->isDesigned())
        return {.note = tr("A designed weight, chosen so that it can be read. In a real model, training chooses it.")};
    return {.note = formulas.plan.model->isUntrained(cell.matrix)
                ? tr("A weight that training never reached: it still has its starting value.")
                : tr("A learned weight. Training chose it, and it is the same for every text.")};
}

// Constant

Section explainConstant(const Formulas&, const Cell& cell, const Entry&)
{
    return {.note = cell.matrix.stage == Scale ? meaningOf(Scale) : tr("No position is added to the embeddings here.")};
}

// OwnMask

Section explainMask(const Formulas& formulas, const Cell& cell, const Entry&)
{
    const TablePtr supplied = formulas.plan.overlay.supplied(cell.matrix);
    if (supplied && (*supplied)(cell.row, cell.col) == 0)
        return {.note = tr("The scene starts with this cell excluded.")};
    if (modelAllows(formulas.plan.architecture(), cell))
        return {.note = tr("The model itself allows this cell.")};
    if (isOutsideWindow(formulas.plan.architecture(), cell))
        return {.note = windowNote(formulas.plan.architecture())};
    return {.note = tr("The model itself excludes this cell: it predicts the next token, so no token "
                       "may read one that comes after it.")};
}

NumpyText maskInNumpy(const NumpyStep& step)
{
    const bool causal = step.model.isCausal(step.id.place.stack);
    if (!step.model.slides(step.id.place))
        return {causal ? "np.tri(*scores.shape, dtype=bool)" : "np.ones(scores.shape, dtype=bool)"};
    return {QString("np.tri(*scores.shape, %1, dtype=bool) & ~np.tri(*scores.shape, -%2, dtype=bool)  # %3")
                .arg(num(causal ? 0 : step.model.reach), num(step.model.reach + 1), tr("a sliding window"))};
}

// Wave

Section explainWave(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    const int width = entry.cols.size;
    const int position = formulas.plan.architecture().firstPosition + cell.row;
    const QString text
        = QString("%1(%2 ÷ 10000^(%3/%4))")
              .arg(cell.col % 2 == 0 ? "sin" : "cos", num(position), num(cell.col - (cell.col % 2)), num(width));
    return {.heading = tr("Read wave %1 at position %2").arg(num(cell.col), num(position)),
            .equations = {formulas.equation(cell, Formula{signTerm(text)}, positionWave(position, cell.col, width))},
            .note = tr("Angles are in radians. The waves are fixed, not learned, and the same for every text.")};
}

// Copy

/// A cell that is another, times a factor.
Section takenFrom(const Formulas& formulas, const Cell& cell, const Cell& source, const QString& heading,
                  double factor = 1)
{
    Formula formula{formulas.term(source)};
    if (factor != 1)
        formula.insert(formula.end(), {signTerm("×"), formulas.number(factor)});
    return {.heading = heading,
            .sources = {{cellName(formulas.plan, source), std::nullopt, source}},
            .equations = {formulas.equation(cell, formula, valueOf(formula.front()) * factor)}};
}

Table copyOnPaper(const PaperStep& step)
{
    return step.operand(0);
}

Section explainCopy(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    return takenFrom(formulas, cell, {entry.operands[0], cell.row, cell.col}, tr("Take the number as it is"));
}

NumpyText copyInNumpy(const NumpyStep& step)
{
    return {step.operands[0] + ".copy()"};
}

// Pick

Section explainPick(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    return takenFrom(formulas, cell, {entry.operands[0], formulas.plan.predicted[cell.row], cell.col},
                     tr("Take the number as it is"), formulas.plan.architecture().predictionFactor);
}

// Enlarge

Table enlargeOnPaper(const PaperStep& step)
{
    return step.operand(0) * step.model().embeddingFactor;
}

Section explainEnlarge(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    return takenFrom(formulas, cell, {entry.operands[0], cell.row, cell.col},
                     tr("Multiply by √%1").arg(entry.cols.size), formulas.plan.architecture().embeddingFactor);
}

// Lookup

Table lookupOnPaper(const PaperStep& step)
{
    Table rows = step.sheet.exact(step.id, step.job).table();
    for (int position = 0; position < rows.rows(); ++position) {
        const int row = step.sheet.plan().tableRow(step.id, position);
        for (int col = 0; row != unknownId && col < rows.cols(); ++col)
            rows(position, col) = step.sheet.value({step.entry.operands[0], row, col});
    }
    return rows;
}

Section explainLookup(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    if (const int row = formulas.plan.tableRow(cell.matrix, cell.row); row != unknownId)
        return takenFrom(formulas, cell, {entry.operands[0], row, cell.col},
                         tr("Look up row %1 of the table").arg(row));
    if (formulas.plan.model->isDesigned())
        return {.heading = tr("Take it as neutral"),
                .equations = {formulas.equation(cell, Formula{formulas.number(0)}, 0)},
                .note = tr("This word is not in the vocabulary, so it leans to no topic.")};
    const Matrix row = formulas.plan.model->embedUnknown(formulas.plan.tokenAt(entry.rows, cell.row).text);
    const double drawn = shortestDecimal(row(0, cell.col));
    const double value = formulas.sheet.arithmetic().paper ? roundDecimal(drawn, formulas.decimals) : drawn;
    return {.heading = tr("Draw a stand-in"),
            .equations = {formulas.equation(cell, Formula{formulas.rounded(value)}, value)},
            .note = tr("This word is not in the vocabulary, so it is untrained. Its vector is random, and "
                       "the same every time.")};
}

// Bucket

Section explainBucket(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    const Architecture& model = formulas.plan.architecture();
    const HeadId place = cell.matrix.place;
    const int bucket = distanceBucket(cell.col - cell.row, model.isCausal(place.stack), model);
    return takenFrom(formulas, cell, {entry.operands[0], bucket, place.head},
                     tr("Look up the distance, %1").arg(formatTyped(cell.col - cell.row)));
}

// Concat

Table concatOnPaper(const PaperStep& step)
{
    const Index size = step.model().valueSize;
    Table all(step.entry.rows.size, step.entry.cols.size);
    for (int head = 0; head < step.model().heads; ++head)
        all.middleCols(head * size, size) = step.operand(head);
    return all;
}

Section explainConcat(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    const int size = formulas.plan.architecture().valueSize;
    const Cell source{entry.operands[cell.col / size], cell.row, cell.col % size};
    return takenFrom(formulas, cell, source, tr("Take it from head %1").arg(source.matrix.place.head));
}

} // namespace

const Recipe givenRecipe{.explain = explainGiven};
const Recipe constantRecipe{.explain = explainConstant};
const Recipe maskRecipe{.explain = explainMask, .inNumpy = maskInNumpy};
const Recipe waveRecipe{.explain = explainWave};
const Recipe copyRecipe{copyOnPaper, explainCopy, copyInNumpy};
const Recipe pickRecipe{.explain = explainPick};
const Recipe enlargeRecipe{enlargeOnPaper, explainEnlarge};
const Recipe lookupRecipe{lookupOnPaper, explainLookup};
const Recipe bucketRecipe{.explain = explainBucket};
const Recipe concatRecipe{concatOnPaper, explainConcat};

} // namespace lab
