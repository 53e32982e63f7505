// attention-lab export: a matrix or a page as a file.
#include "app/command_line.h"
#include "app/commands.h"
#include "core/base/file.h"
#include "core/base/limits.h"
#include "core/explanation/without_hidden.h"
#include "core/files/numpy_script.h"
#include "core/files/report.h"
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "core/teaching/lesson_file.h"
#include "ui/export/command_export.h"
#include "ui/export/lesson_slides.h"
#include "ui/pages/pages.h"
#include "ui/teaching/teaching.h"
#include "ui/theme/theme.h"
#include "ui/window/application.h"

namespace lab {
namespace {

MatrixId shownMatrix(const Plan& plan, const QString& name)
{
    const std::vector<ShownMatrix> shown = resolveNames(plan, {name});
    if (shown.size() > 1)
        throw Error(tr("%1 stands for %n (matrix|matrices), and a file holds one.", nullptr, std::ssize(shown))
                        .arg(inQuotes(name)));
    return shown.front().id;
}

/// Runs the event loop until `end` is called, and throws an Error if that was with a failure.
using End = std::function<void(const QString& failure)>;
void runUntilEnd(QObject& owner, const std::function<void(const End&)>& connect)
{
    QString failure;
    const End end = [&](const QString& message) {
        failure = message;
        QCoreApplication::exit();
    };
    connect(end);
    QObject::connect(qobject_cast<Application*>(qApp), &Application::failed, &owner, end);
    QApplication::exec();
    if (!failure.isEmpty())
        throw Error(failure);
}

void savePage(const Plan& plan, const View& view, const QString& path, int width)
{
    applyTheme(false);
    UnseenPage page({1280, 660}); // with the title and the caption, about the shape of a slide
    Scene shown = plan.scene;
    shown.view = view;
    page.workspace().document.open({prepare(shown, &plan)});
    page.settle();
    runUntilEnd(page, [&](const End& end) {
        QObject::connect(&page, &UnseenPage::atRest,
                         [&] { end(failureOf([&] { saveExportable(page.exportable(), path, width); })); });
    });
}

void saveSlides(const CommandLine& line, const QString& path)
{
    if (exportFormatOf(path) != ExportFormat::Pdf || line.parser().optionNames().size() > 1)
        throw UsageError(tr("A lesson is exported as slides, with --out SLIDES.pdf and no other option."));
    applyTheme(false);
    LessonSlides slides(loadLesson(line.scenePath(), allPages()), nullptr);
    runUntilEnd(slides, [&](const End& end) {
        QObject::connect(&slides, &LessonSlides::finished, [&](const QByteArray& pdf, const QString& failure) {
            end(failure.isEmpty() ? failureOf([&] { saveFile(path, pdf); }) : failure);
        });
    });
}

void checkUsage(const QCommandLineParser& parser, std::optional<ExportFormat> format, bool script)
{
    if (!format && !script)
        throw UsageError(tr("--out takes a file that ends in one of: .%1, .py.").arg(exportSuffixes().join(", .")));
    if (parser.values("show").size() > 1)
        throw UsageError(tr("A file holds one matrix, so --show can be given only once."));
    if (!parser.isSet("show") && !parser.isSet("page") && !script)
        throw UsageError(tr("Name a matrix with --show, or a page with --page."));
    if (parser.isSet("page") && (script || !isPictureFormat(*format)))
        throw UsageError(tr("A page is a picture: --out must end in .png, .svg or .pdf."));
    if (parser.isSet("width") && format != ExportFormat::Png)
        tell(tr("Only a PNG has a width in pixels, so --width changes nothing here."));
}

} // namespace

void runExport(const QStringList& arguments)
{
    const CommandLine line(
        arguments, tr("attention-lab export: saves a matrix, or a whole page, as a file, or a lesson as PDF slides."),
        {{"show", tr("The matrix. With --page or a .py file, it chooses the head."), "NAME"},
         {"page", tr("A page instead, named as in a scene file: overview, attention, heads, …"), "NAME"},
         {"out", tr("The file: .png, .svg, .pdf, .csv, .tex, .npy, or .py for the head as a NumPy script."), "FILE"},
         {"width", tr("The width of a PNG. Default: %1.").arg(Picture::usualWidth), "PIXELS"},
         {"paper", tr("Round each matrix before making the next, as on paper.")},
         {"words", tr("Show shares by whole words: a word’s columns are added, and its rows averaged.")},
         {"decimals", tr("Decimals on paper, in pictures and in LaTeX."), "N"}});
    const QCommandLineParser& parser = line.parser();
    const QString path = parser.value("out");
    if (isLessonPath(line.scenePath())) {
        saveSlides(line, path);
        return;
    }
    const std::optional<ExportFormat> format = exportFormatOf(path);
    const bool script = path.endsWith(".py", Qt::CaseInsensitive);
    checkUsage(parser, format, script);
    const int width = line.number("width", Picture::usualWidth, Picture::leastWidth, Picture::mostWidth);
    ExportWishes wishes{.paper = parser.isSet("paper"),
                        .words = parser.isSet("words"),
                        .forPrograms = format == ExportFormat::Csv || format == ExportFormat::Npy};
    if (parser.isSet("decimals"))
        wishes.decimals = line.number("decimals", 0, 0, limits::decimals);
    if (parser.isSet("page"))
        wishes.page = namesOf(allPages()).at(line.choice("page", namesOf(allPages())));

    const Change scene = line.scene();
    const Plan& plan = *scene.plan;
    if (parser.isSet("show"))
        wishes.matrix = shownMatrix(plan, parser.value("show"));
    const View view = viewToExport(plan, wishes);
    const MatrixId id = wishes.matrix.value_or(view.head[Stage::Shares]);

    QStringList notices = scene.notices;
    if (wishes.decimals && wishes.forPrograms && !wishes.paper)
        notices << tr("CSV and .npy are rounded only with --paper, so --decimals changes nothing here.");
    if (script && (wishes.decimals || wishes.paper))
        notices << tr("A script has every digit, so --paper and --decimals change nothing here.");
    if (wishes.words
        && (script || (wishes.page ? !pageNamed(allPages(), plan, view.page)->showsWords : id.stage != Stage::Shares)))
        notices << tr(
            "--words is for the shares, and for the pages sentence, attention and matrix, so it changes nothing here.");
    if (wishes.page) {
        savePage(plan, view, path, width);
        notices += plan.notices;
    } else {
        const Trace trace = Trace::evaluate(scene.plan);
        if (script) {
            checkNothingIsHidden(plan.scene.hidden);
            const QString text = numpyScript(trace, view.head);
            saveFile(path, text.toUtf8());
        } else {
            saveMatrix(trace, view, id, path, width);
        }
        notices += noticesFor(trace, arithmeticOf(plan.scene, view),
                              plan.scene.hidden.isEmpty() ? std::vector<ShownMatrix>{{{}, id}}
                                                          : std::vector<ShownMatrix>());
        if (plan.scene.hidden.hides(id))
            notices << tr("The scene hides cells of this matrix, so the file doesn’t have their numbers.");
    }
    for (const QString& notice : notices)
        tell(notice);
}

} // namespace lab
