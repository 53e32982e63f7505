// What a page says of itself, and the rules that follow from the list of pages.
#pragma once

#include "core/engine/plan.h"
#include "core/explanation/sheet.h"

#include <span>

namespace lab {

class PageWidget;
class Workspace;

/// The pages that others lead to: an enlarged matrix, a stage while presenting, and the reasons for an answer.
inline const QString whyPage = QStringLiteral("why");
inline const QString matrixPage = QStringLiteral("matrix");
inline const QString slidePage = QStringLiteral("slide");

struct Page {
    enum Place : std::uint8_t { Tab, More, Unlisted };
    /// What the column beside the page holds.
    enum Side : std::uint8_t { InspectorFirst, PredictionFirst, NoColumn };

    /// In scene files and on the command line. Pages that no scene has both of may share one.
    QString name;
    const char* title = ""; ///< to be translated in the context "lab"
    Place place = Tab;
    Side side = InspectorFirst;
    /// Which scenes have it.
    bool (*isFor)(const Plan&) = [](const Plan&) { return true; };
    /// The matrices that it needs besides the head's own and those that explain the selection. Those that the scene
    /// lacks are passed over. They are made off the GUI thread.
    std::vector<MatrixId> (*needs)(const Plan&, const View&)
        = [](const Plan&, const View&) { return std::vector<MatrixId>(); };
    /// Whether a link to a matrix of this stage leads here. The first page that says so is taken.
    bool (*isHomeOf)(const Plan&, Stage) = [](const Plan&, Stage) { return false; };
    /// If it has one, opening it selects the reader's row of this matrix, unless the selection is at home here.
    std::optional<Stage> subject;
    bool showsWords = false; ///< it follows Whole words
    /// It shows one word's links, for a newcomer. Edits then reach the heads whose arcs are drawn, the selection goes
    /// with the word, unknown words are marked on the page, and the bar below offers sentences to try.
    bool showsArcs = false;
    bool hasBar = true;    ///< below it; a page that shows no head's numbers has more use for the room
    bool presents = false; ///< Present stays on it, since no slide shows what it does
    /// It shows the selected matrix beside that of the pinned scene. So the selection stays in its matrix when its cell
    /// is gone, and without a pin there is nothing to export.
    bool comparesWithPin = false;
    /// Under its exported pictures, if they don't come from the scene.
    const char* caption = nullptr;
    PageWidget* (*make)(Workspace&) = nullptr;
};

using Pages = std::span<const Page>;

/// Null if the scene has no page of that name.
const Page* pageNamed(Pages pages, const Plan& plan, const QString& name);
const Page& homeOf(Pages pages, const Plan& plan, Stage stage);

/// Those that the scene has and the user can choose: the tabs, and then those under More.
QList<const Page*> listedFor(Pages pages, const Plan& plan);

QString titleOf(const Page& page);
QStringList namesOf(Pages pages);
/// Throws an Error if the scene, or the one that it has pinned, names a page that there isn't.
void checkPage(Pages pages, const Scene& scene);

/// How many tokens at the start of the text the pictures fold away: those of a chat's system turn.
int foldedTokens(const Plan& plan, const View& view);
bool isFolded(const Plan& plan, const View& view, const Cell& cell);

/// A view whose head, page and selection exist in this plan.
View fitted(Pages pages, const Plan& plan, View view);

/// The matrices that the window needs for a fitted view.
std::vector<MatrixId> wantedFor(Pages pages, const Plan& plan, const View& view);

} // namespace lab
