// The matrices' names, such as "layer.0.head.1.shares".
#pragma once

#include <QString>

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>

namespace lab {

/// Every kind of named matrix, in the order of the forward pass.
enum class Stage : std::uint8_t {
#define STAGE(constant, ...) constant,
#include "core/scene/stage_list.h"
};

/// What a stage has one matrix for.
enum class Scope : std::uint8_t { Model, Text, Layer, Head };

enum class Nature : std::uint8_t {
    Learned,  ///< a weight
    Computed, ///< made for this scene; an edit can fix its cells
    Derived,  ///< always follows from the scores and the mask; no edit can set it
};

struct StageInfo {
    Stage stage;
    const char* name;
    Scope scope;
    Nature nature;
    const char* title;
    const char* meaning;
    const char* otherNames = nullptr; ///< that articles use for it
    std::optional<Stage> formOf;      ///< the matrix that it reworks and stands in for, as Q rotated does for Q
    bool perKeyHead = false;          ///< heads that share their keys and values share it, and its later forms
};

std::span<const StageInfo> allStages();
const StageInfo& infoOf(Stage stage);
/// Q for Q rotated; the stage itself if it is no later form of another.
Stage firstFormOf(Stage stage);
QString titleOf(Stage stage);
QString meaningOf(Stage stage);
/// The meaning, and the names used elsewhere.
QString definitionOf(Stage stage);
/// The stage of a bare name such as "shares".
std::optional<Stage> stageNamed(const QString& name);

/// Main reads the text. Decoder reads the second text; in Cross the second text reads the first.
enum class Stack : std::uint8_t { Main, Decoder, Cross };

/// In the order of `Stack`.
inline constexpr std::array<const char*, 3> stackNames{"layer", "decoder", "cross"};

/// As a layer or a head: all of them, written "*".
constexpr int every = -1;

struct MatrixId;

struct HeadId {
    Stack stack = Stack::Main;
    int layer = 0;
    int head = 0;

    /// The matrix of that stage which belongs to this head, its layer, its text or the model.
    MatrixId operator[](Stage stage) const;
    auto operator<=>(const HeadId&) const = default;
};

struct MatrixId {
    Stage stage = Stage::Shares;
    HeadId place;

    Scope scope() const { return infoOf(stage).scope; }
    Nature nature() const { return infoOf(stage).nature; }
    bool hasWildcard() const { return place.layer == every || place.head == every; }
    bool dependsOnText() const { return nature() != Nature::Learned && stage != Stage::Mask && stage != Stage::Scale; }
    /// The matrix that a picture of this one edits: the Scores heatmap shows the rescaled scores.
    MatrixId behind() const { return stage == Stage::Rescaled ? place[Stage::Scores] : *this; }
    /// Whether this name, which may hold "*", includes the other.
    bool covers(const MatrixId& other) const;
    auto operator<=>(const MatrixId&) const = default;
};

struct Cell {
    MatrixId matrix;
    int row = 0;
    int col = 0;

    auto operator<=>(const Cell&) const = default;
};

/// The first matrix that a name stands for: each "*" becomes 0.
MatrixId firstOf(const MatrixId& name);
/// A bare name means layer 0, head 0. Throws an Error for an unknown name.
MatrixId parseName(const QString& name);
QString fullName(const MatrixId& id);
/// Reads "layer.0.head.1". Throws an Error for anything else.
HeadId parseHead(const QString& name);
/// The bare name where that means the same.
QString shortName(const MatrixId& id);

} // namespace lab
