// Another model, text, starting values or labels laid over a scene, as the command line asks for them.
#pragma once

#include "core/editing/placing.h"

namespace lab {

struct Overrides {
    std::optional<QString> model;
    std::optional<QString> text;
    std::optional<QString> secondText;
    bool chat = false; ///< switches it on
    std::optional<QString> system;
    bool startToken = false; ///< switches it on
    std::optional<QString> comparedText;
    std::vector<std::pair<MatrixId, TableStack>> matrices; ///< only the shares may be several
    std::optional<QStringList> labels;
};

/// The scene's edits name its own tokens, so they are carried over to another text as they are in the window. `path`
/// is that of the scene's file, if it has one, and errors in the scene begin with it.
Change withOverrides(Scene scene, Overrides overrides, const QString& path);

} // namespace lab
