// A scene that has been checked and is ready to evaluate: its model, its tokens and its matrices' shapes.
#pragma once

#include "core/engine/model.h"
#include "core/engine/overlay.h"

namespace lab {

/// A scene's `matrices` as the engine takes them: one for each head, masks of 1 and 0, and scores in place of shares.
struct StartingValues {
    Supplied matrices;
    QStringList notices; ///< what was assumed on the way
};

struct Plan {
    Scene scene;
    ModelPtr model;
    Tokens first;
    Tokens second;
    QList<int> predicted; ///< the positions that get a row of logits
    Catalog catalog;
    Overlay overlay;
    QStringList notices;
    std::shared_ptr<const StartingValues> start; ///< can be slow to make, so the next plan takes them over

    const Architecture& architecture() const { return catalog.architecture(); }
    const Tokens& tokensOf(Stack stack) const { return stack == Stack::Main ? first : second; }

    const QString& textOf(Stack stack) const { return stack == Stack::Main ? scene.text : scene.secondText; }
    /// Whether the same model reads the same tokens there, whatever the edits.
    bool hasTokensOf(const Plan& other) const
    {
        return model == other.model && first == other.first && second == other.second;
    }
    Stack predictingStack() const { return architecture().predictingStack(); }
    /// Whether the prediction is for [MASK] tokens, rather than for what follows the text.
    bool fillsMasks() const { return architecture().prediction == Prediction::MaskedTokens; }
    /// Its row of logits is then that of the last token, and guesses nothing.
    bool lacksMask() const
    {
        return fillsMasks() && !predicted.isEmpty() && first[predicted.first()].id != model->tokenizer->maskId();
    }
    /// Whether the start token makes a difference: the model has one, and its tokenizer or its chat adds none.
    bool takesStartToken() const
    {
        return model->textStartId != unknownId && (scene.startToken || !first.value(0).added);
    }

    /// How many tokens at the start of the text are a chat's system turn.
    int systemTokens() const { return static_cast<int>(std::ranges::count(first, true, &Token::inSystemTurn)); }

    /// The token behind an index of a token axis.
    const Token& tokenAt(Axis axis, int index) const
    {
        if (axis.kind == Axis::Predicted)
            return tokensOf(predictingStack())[predicted[index]];
        return (axis.kind == Axis::First ? first : second)[index];
    }

    bool has(const Cell& cell) const
    {
        if (!catalog.has(cell.matrix))
            return false;
        const Entry entry = catalog.at(cell.matrix);
        return Span{0, entry.rows.size}.contains(cell.row) && Span{0, entry.cols.size}.contains(cell.col);
    }

    /// The row of its table that a token's row of Embedding, Position or TokenType is copied from.
    int tableRow(const MatrixId& id, int position) const
    {
        const Tokens& tokens = tokensOf(id.place.stack);
        if (id.stage != Stage::Position)
            return id.stage == Stage::Embedding ? tokens[position].id : tokens[position].type;
        const std::optional<int> pad = architecture().padId;
        if (!pad || tokens[position].id == *pad)
            return pad.value_or(position);
        const auto pads = std::ranges::count(tokens.begin(), tokens.begin() + position, *pad, &Token::id);
        return architecture().firstPositionRow() + position - static_cast<int>(pads);
    }
};

using PlanPtr = std::shared_ptr<const Plan>;

} // namespace lab
