// A Scene is a plain value: what undo swaps and what a file holds.
#pragma once

#include "core/base/matrix.h"
#include "core/scene/edit.h"
#include "core/scene/hidden_cells.h"

#include <QList>
#include <QStringList>

#include <map>
#include <set>

namespace lab {

inline const QString classroomModel = QStringLiteral("classroom");
inline const QString meaningsModel = QStringLiteral("meanings");
inline const QString givenModel = QStringLiteral("given");
inline const QString overviewPage = QStringLiteral("overview");
inline const QString cachePage = QStringLiteral("cache");
inline const QString blocksPage = QStringLiteral("blocks");
inline const QString sentencePage = QStringLiteral("sentence");

enum class Positions : std::uint8_t { Sinusoidal, Rotary, None, Learned, Relative };
enum class StartingWeights : std::uint8_t { Trained, Random };

/// `divide` holds for every model, `firstPosition` also for those with rotary positions, and the rest for the classroom
/// model.
struct Settings {
    int embeddingSize = 3;
    int headSize = 6;
    int heads = 1;
    Positions position = Positions::Sinusoidal;
    std::optional<StartingWeights> weights; ///< unset: trained at the default sizes, else random
    int seed = 0;
    bool divide = true;
    bool block = false;
    std::optional<int> keyHeads; ///< unset: one for each head
    int firstPosition = 0;

    void setKeyHeads(int count) { keyHeads = count == heads ? std::nullopt : std::optional(count); }
    bool hasDefaultSizes() const
    {
        const Settings defaults;
        return embeddingSize == defaults.embeddingSize && headSize == defaults.headSize && heads == defaults.heads;
    }
    bool usesTrainedWeights() const { return weights ? weights == StartingWeights::Trained : hasDefaultSizes(); }
    bool operator==(const Settings&) const = default;
};

/// How a token is drawn from the logits.
struct Sampling {
    static constexpr double least = 0.01; ///< temperature, and top-p
    static constexpr double hottest = 10;

    double temperature = 1;
    int topK = 10; ///< 0 keeps all
    double topP = 1;
    int seed = 0;

    bool operator==(const Sampling&) const = default;
};

/// The head in view, all heads of its layer, or those of every layer.
enum class Reach : std::uint8_t { Head, Layer, Model };

/// What the Cache page asks the size of.
struct WhatIf {
    int tokens = 8192;
    int bytes = 4;             ///< a number
    std::optional<int> layers; ///< in place of the model's, for a problem on the classroom model

    bool operator==(const WhatIf&) const = default;
};

/// What the window shows. It changes no number of the trace.
struct View {
    QString page = overviewPage; ///< each page of the window says its own name
    HeadId head;
    std::optional<Cell> selection;
    std::optional<int> reader; ///< the row to begin on, where the selection doesn't say
    bool paper = false;
    std::optional<int> decimals;
    bool compare = false;
    std::set<int> hiddenColumns; ///< left out of pictures of shares, where they wash out the rest
    bool weighted = false;       ///< the Heads page multiplies each share by the length of its value · Wo
    bool systemTurn = false;     ///< shows a chat's system turn token by token, and not folded away
    bool words = false;          ///< shows shares by whole words
    Reach arcs = Reach::Model;   ///< whose mean the Sentence page draws
    QStringList between;         ///< the two sentences between which a word is followed; none for a ready pair
    Sampling sampling;
    Stage slide = Stage::Shares;  ///< what the slide page shows being made
    std::optional<int> step;      ///< how many tokens (Cache) or blocks (Blocks) have come so far; unset for all
    std::optional<int> blockSize; ///< unset: one that gives a few blocks
    int pair = 0;                 ///< of coordinates, on Rotation
    WhatIf whatIf;

    bool operator==(const View&) const = default;
};

/// "Why this token and not that one?" Each is a token or a classifier's label, and empty for the model's own choice.
struct Target {
    QString token;
    QString versus;

    bool operator==(const Target&) const = default;
};

/// One of many such questions, with its two texts.
struct TextPair {
    QString text;
    QString comparedText;
    Target target;

    bool operator==(const TextPair&) const = default;
};

using Supplied = std::map<MatrixId, TablePtr>;

struct Scene {
    QString model = classroomModel;
    QString revision;
    QString text = QStringLiteral("Watch the man code"); ///< for given numbers, only a title
    QString secondText;
    bool chat = false; ///< the text is a user's turn, after the system's and before the assistant's
    QString system = QStringLiteral("You are a helpful assistant.");
    bool startToken = false; ///< the model's own goes before the text
    QList<int> generated;    ///< token ids that follow the text
    QString comparedText;    ///< of as many tokens; patches are taken from its run
    Target target;
    QList<TextPair> pairs;
    Settings settings;
    QStringList rowLabels;   ///< of given numbers: who reads
    QStringList colLabels;   ///< of given numbers: who is read
    Supplied matrices;       ///< starting values
    QList<Edit> edits;       ///< applied on top, in order
    bool trueAllows = false; ///< its file wrote a mask as true and false, which can be read either way

    // A file holds these too. The window keeps them apart from the scene that it evaluates.
    View view;
    HiddenCells hidden;
    std::shared_ptr<const Scene> pinned; ///< what is shown beside this scene; it has no pinned scene of its own

    bool isGiven() const { return model == givenModel; }
    bool isClassroom() const { return model == classroomModel; }
    bool isPretrained() const { return !isGiven() && !isClassroom() && model != meaningsModel; }

    /// Whether one model would cut both into the same tokens.
    bool hasTextOf(const Scene& other) const
    {
        return std::tie(text, secondText, chat, system, startToken, generated)
            == std::tie(other.text, other.secondText, other.chat, other.system, other.startToken, other.generated);
    }

    /// A matrix's starting values as the scene writes them, or null. A full name comes before one with "*".
    TablePtr supplied(const MatrixId& id) const
    {
        const auto [stack, layer, head] = id.place;
        for (const HeadId& place : {id.place, {stack, layer, every}, {stack, every, head}, {stack, every, every}}) {
            if (const auto found = matrices.find({id.stage, place}); found != matrices.end())
                return found->second;
        }
        return nullptr;
    }
    /// Those of layer 0, head 0.
    TablePtr supplied(Stage stage) const { return supplied(HeadId{}[stage]); }

    /// Supplied matrices are immutable and shared between copies, so they compare by identity.
    bool operator==(const Scene&) const = default;
};

/// What a new window shows. A file that names no page opens on the Overview, as it always has.
inline Scene openingScene()
{
    return {.view = {.page = sentencePage}};
}

} // namespace lab
