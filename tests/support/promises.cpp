#include "tests/support/promises.h"

#include "core/base/file.h"
#include "core/files/scene_file.h"
#include "core/teaching/lesson_file.h"
#include "tests/support/scenes.h"
#include "tests/support/window_text.h"
#include "ui/export/exportable.h"
#include "ui/pages/page_stack.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/teaching.h"

#include <QApplication>
#include <QClipboard>
#include <QRegularExpression>

namespace lab::test {

namespace {

constexpr int telling = 6; ///< decimals, at which two numbers are hardly ever alike by chance

void promise(bool holds, const QString& complaint)
{
    if (!holds)
        throw Error(complaint);
}

QByteArray withoutView(Scene scene)
{
    scene.view = {};
    scene.revision.clear();
    return sceneText(scene);
}

qint64 digitsOf(double value)
{
    return std::llround(std::abs(roundDecimal(value, telling)) * 1e6);
}

/// The hidden numbers of the head in view that no cell shows which isn't hidden.
std::map<qint64, Cell> secretsOf(const Sheet& sheet, const HeadId& head, const HiddenCells& hidden)
{
    std::map<qint64, Cell> secrets;
    std::set<qint64> open;
    for (const StageInfo& info : allStages()) {
        const MatrixId id = head[info.stage];
        const Grid grid = sheet.plan().catalog.has(id) ? sheet.grid(id) : Grid();
        for (int index = 0; index < grid.rows() * grid.cols(); ++index) {
            const Cell cell{id, index / grid.cols(), index % grid.cols()};
            const qint64 digits = digitsOf(grid.at(cell.row, cell.col));
            if (!hidden.hides(cell))
                open.insert(digits);
            else if (digits % 1000 != 0 && digits > 1000) // round and tiny numbers turn up anywhere
                secrets.emplace(digits, cell);
        }
    }
    std::erase_if(secrets, [&](const auto& secret) { return open.contains(secret.first); });
    return secrets;
}

} // namespace

Promises::Promises(Driver& app) : m_app(app)
{
    LessonDocument& lesson = app.window().teaching().editor().document();
    m_watched = {{{&app.document(), [&app] { return withoutView(app.workspace().sceneAsShown()); },
                   [](const QString& path) { return withoutView(loadScene(path)); }},
                  {&lesson, [&lesson] { return lessonText(lesson.lesson()); },
                   [](const QString& path) { return lessonText(loadLesson(path)); }}}};
    for (Watched& watched : m_watched) {
        const auto begin = [&watched] {
            watched.opened = watched.kept = watched.text();
            watched.digest = watched.document->file().digest;
        };
        begin();
        connect(watched.document, &Document::replaced, this, begin);
        connect(watched.document, &Document::changed, this, [&watched] {
            const FileVersion& file = watched.document->file();
            if (watched.document->isScratch())
                watched.kept = watched.text();
            else if (std::exchange(watched.digest, file.digest) != file.digest && !file.path.isEmpty())
                watched.kept = watched.textOfFile(file.path);
        });
    }
}

void Promises::check()
{
    m_app.settle();
    for (const Watched& watched : m_watched)
        checkUndo(watched);
    if (!QApplication::activeModalWidget() && !QApplication::activePopupWidget())
        checkClosing();
    m_app.settle();
    if (m_app.results().isStopped() || m_app.messages().refusal().contains("overflows"))
        return;
    promise(m_app.results().isCurrent() && m_app.results().snapshot()->view == *m_app.viewState(),
            "the numbers are not those of the scene: " + m_app.messages().refusal());
    checkNumbers(sheetOf(m_app.scene(), m_app.results().snapshot()->arithmetic()));
    if (!m_app.results().hidden().isEmpty())
        checkHidden();
}

/// The window isn't told, so that the walk goes on from where it was.
void Promises::checkUndo(const Watched& watched)
{
    QUndoStack& history = watched.document->history();
    const PlanPtr plan = m_app.document().sharedPlan();
    const QByteArray now = watched.text();
    const int index = history.index();
    {
        const QSignalBlocker quiet(history);
        history.setIndex(0);
        const QByteArray first = watched.text();
        history.setIndex(index);
        promise(first == watched.opened, "undoing everything doesn't give what was opened");
        promise(watched.text() == now, "redoing everything doesn't give the work back");
    }
    if (plan != m_app.document().sharedPlan())
        Q_EMIT m_app.document().changed();
    undone += now != watched.opened ? 1 : 0;
}

void Promises::checkClosing()
{
    if (std::ranges::all_of(m_watched, [](const Watched& watched) { return watched.text() == watched.kept; }))
        return;
    promise(!m_app.window().close(), "the window closed over unsaved work");
    promise(m_app.reply(QMessageBox::Cancel).contains("aren’t saved"), "closing asked something else");
    ++asked;
}

void Promises::checkNumbers(const Sheet& fresh)
{
    for (const MatrixView* view : m_app.window().findChildren<MatrixView*>()) {
        const Source& source = view->source();
        const Figure& figure = view->figure();
        if (!view->isVisible() || source.kind != Source::Numbers)
            continue;
        const QString name = fullName(source.id);
        promise(fresh.plan().catalog.has(source.id) && !view->isWaiting(), name + " is old");
        const Grid right = fresh.grid(source.id).picked(source.rows, source.cols);
        promise(figure.rows() * figure.cols() == right.rows() * right.cols(), name + " has an old shape");
        for (int index = 0; index < figure.rows() * figure.cols(); ++index) {
            const QPoint place(index % figure.cols(), index / figure.cols());
            const QPoint own = source.transposed ? place.transposed() : place;
            const double shown = figure.grid.rough(place.y(), place.x());
            if (m_app.results().hidden().hides(source.cellAt(place)))
                promise(figure.isHidden(place.y(), place.x()) && shown == (source.id.stage == Stage::Mask ? 1 : 0),
                        name + " is coloured by a hidden number");
            else
                promise(shown == right.rough(own.y(), own.x()), name + " differs from a fresh evaluation");
        }
        ++compared;
    }
}

QStringList Promises::whatGoesOut()
{
    QStringList texts = paintedText(m_app.window()) + spokenText(m_app.window());
    for (QDialog* dialog : m_app.window().findChildren<QDialog*>()) {
        if (dialog->isVisible())
            texts += paintedText(*dialog) + spokenText(*dialog);
    }
    for (const char* entry : {"copySelected", "copyNumpy"}) {
        QApplication::clipboard()->clear();
        m_app.trigger(entry);
        texts << QApplication::clipboard()->text();
    }

    const Snapshot& snapshot = *m_app.results().snapshot();
    const auto addExport = [&](const Exportable& exportable, const QString& name) {
        saveExportable(exportable, m_exports.filePath(name));
        const QString text = readFile(m_exports.filePath(name), 1 << 28);
        texts << (name.endsWith("svg") ? QString(text).remove(QRegularExpression("<[^>]*>")).replace(u'\n', u' ')
                                       : text);
    };
    for (const MatrixView* view : m_app.window().findChildren<MatrixView*>()) {
        if (view->isVisible() && !view->figure().hidden.isNull() && view->figure().grid.rows() > 0)
            addExport(exportableMatrix(snapshot, view->source()), "matrix.csv");
    }
    addExport(exportableWidget(snapshot, m_app.find<PageStack>(), m_app.viewState().page()), "page.svg");
    return texts;
}

void Promises::checkHidden()
{
    const View before = *m_app.viewState();
    m_app.viewState().change([](View& view) {
        view.paper = false;
        view.decimals = telling;
    });
    m_app.settle();
    const std::map<qint64, Cell> secrets
        = secretsOf(sheetOf(m_app.scene(), {false, telling}), before.head, m_app.results().hidden());
    static const QRegularExpression number(R"(\d+\.\d{4,}(?!e|\d))");
    for (const QString& text : whatGoesOut()) {
        for (const QRegularExpressionMatch& match : number.globalMatch(text)) {
            if (const auto secret = secrets.find(digitsOf(match.captured().toDouble())); secret != secrets.end())
                throw Error("a cell of " + fullName(secret->second.matrix) + " got out as " + match.captured() + " in "
                            + text.left(200));
        }
    }
    searched += secrets.empty() ? 0 : 1;
    m_app.viewState().change([&](View& view) {
        view.paper = before.paper;
        view.decimals = before.decimals;
    });
    m_app.settle();
}

} // namespace lab::test
