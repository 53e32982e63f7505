// attention-lab worksheet: a sheet to print, and its key.
#include "app/command_line.h"
#include "app/commands.h"
#include "core/base/file.h"
#include "core/teaching/moodle_quiz.h"
#include "core/teaching/worksheet_variants.h"
#include "ui/export/worksheet_pdf.h"

namespace lab {
namespace {

std::vector<Worksheet> worksheetsFor(const CommandLine& line, const QStringList& kinds)
{
    const QCommandLineParser& parser = line.parser();
    const Variants variants{line.number("seed", 0, 0, INT_MAX), line.number("variants", 1, 1, Variants::most)};
    const bool hasScene = !line.scenePath().isEmpty() || line.overridesScene() || parser.isSet("row");
    if (hasScene && parser.isSet("kind"))
        throw UsageError(tr("--kind makes practice problems, so it takes no scene and no --row."));
    if (!hasScene && (parser.isSet("seed") || parser.isSet("variants") || parser.isSet("kind")))
        return practiceWorksheets(static_cast<ProblemKind>(line.choice("kind", kinds)), variants);

    const Change scene = line.scene();
    const Plan& plan = *scene.plan;
    for (const QString& notice : scene.notices + plan.notices)
        tell(notice);
    WorksheetPart part = WorksheetPart::inView(plan, plan.scene.view);
    checkFitsOnPaper(plan, part.view.head);
    part.oneRow = parser.isSet("row");
    if (part.oneRow)
        part.row = line.number("row", 0, 0, plan.catalog.at(part.view.head[Stage::Shares]).rows.size - 1);
    if (parser.isSet("variants"))
        return variantWorksheets(plan, part, variants);
    if (parser.isSet("seed"))
        tell(tr("The sheet has the scene’s own numbers. Add --variants to draw others from the seed."));
    return {makeWorksheet(Trace::evaluate(scene.plan), part)};
}

} // namespace

void runWorksheet(const QStringList& arguments)
{
    const QStringList kinds{"scores",   "excluded", "zero",  "qk",
                            "two-rows", "weights",  "cache", "blocks"}; // as in ProblemKind
    const CommandLine line(
        arguments,
        tr("attention-lab worksheet: a PDF with blank grids, and a key with every step worked.\n"
           "With --seed or --variants and no scene, it makes practice problems."),
        {{"out", tr("Write the sheet to this file. A name that ends in .xml makes a quiz for Moodle."), "SHEET.pdf"},
         {"key", tr("Write the key to this file."), "KEY.pdf"},
         {"variants", tr("Make N sheets with different numbers."), "N"},
         {"seed", tr("The same seed gives the same variants. Default: 0."), "N"},
         {"kind", tr("The kind of practice problem: %1. Default: qk.").arg(kinds.join(", ")), "KIND", "qk"},
         {"row", tr("Work only this row of the scene, counted from 0."), "N"},
         {"page-size", tr("a4 (the default) or letter."), "SIZE", "a4"}});
    const QString sheet = line.parser().value("out");
    const QString key = line.parser().value("key");
    if (sheet.endsWith(".xml", Qt::CaseInsensitive)) {
        if (line.parser().isSet("key") || line.parser().isSet("page-size"))
            tell(tr("A quiz holds its own answers and has no pages, so --key and --page-size change nothing here."));
        const QByteArray quiz = moodleQuiz(worksheetsFor(line, kinds));
        saveFile(sheet, quiz);
        return;
    }
    if (!sheet.endsWith(".pdf", Qt::CaseInsensitive) || !key.endsWith(".pdf", Qt::CaseInsensitive))
        throw UsageError(tr("Name two PDF files, --out SHEET.pdf --key KEY.pdf, or a quiz, --out QUIZ.xml."));
    const auto paper = line.choice("page-size", {"a4", "letter"}) == 0 ? QPageSize::A4 : QPageSize::Letter;

    QHashSeed::setDeterministicGlobalSeed(); // Qt writes a PDF's fonts in the order of a hash table
    saveWorksheets(worksheetsFor(line, kinds), paper, sheet, key);
}

} // namespace lab
