#include "ui/export/exportable.h"

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/explanation/caption.h"
#include "core/explanation/words.h"
#include "ui/export/matrix_picture.h"
#include "ui/matrix/figure_pane.h"
#include "ui/matrix/word_source.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace lab {
namespace {

void checkHasCells(const Figure& figure)
{
    if (figure.rows() == 0 || figure.cols() == 0)
        throw Error(tr("This matrix has no numbers, so there is nothing to export."));
}

/// A figure whose repeated tokens carry their positions.
Figure labelledFigure(const Snapshot& snapshot, const Source& source)
{
    const bool byWords = source.kind == Source::WholeWords;
    Figure figure = byWords ? figureByWords(snapshot, source, true) : figureOf(snapshot, source);
    checkHasCells(figure);
    if (byWords)
        return figure;
    const Plan& plan = snapshot.plan();
    const Entry entry = plan.catalog.at(source.kind == Source::Contributions ? source.id.place[Stage::V] : source.id);
    const auto relabel = [&](QStringList& labels, Axis axis, const QList<int>& picked) {
        for (int index = 0; index < labels.size(); ++index)
            labels[index] = withVisibleControls(uniqueLabelAt(plan, axis, picked.value(index, index)));
    };
    relabel(source.transposed ? figure.colLabels : figure.rowLabels, entry.rows, source.rows);
    relabel(source.transposed ? figure.rowLabels : figure.colLabels, entry.cols, source.cols);
    return figure;
}

/// A share can't be set, and its figure travels without the scores and the mask. So it carries their marks.
void markEditsBehindShares(Figure& figure, const Plan& plan, const Source& source)
{
    std::vector<Edit> edits = plan.overlay.editsOn(source.id.place[Stage::Scores]);
    std::ranges::copy_if(plan.overlay.editsOn(source.id.place[Stage::Mask]), std::back_inserter(edits),
                         [](const Edit& edit) { return !edit.pattern; });
    markEdits(figure, edits, source);
}

OutgoingTable tableOf(const Figure& figure, const QString& name, const QStringList& caption)
{
    OutgoingTable table{name,
                        figure.rowLabels,
                        figure.colLabels,
                        figure.grid,
                        figure.shading == Shading::Mask ? Grid() : figure.mask,
                        figure.hidden,
                        figure.style,
                        figure.title + ": " + caption.join(". ")};
    // A lone row or column has no label on screen, but a reader of the file looks for one.
    for (QStringList* labels : {&table.rowLabels, &table.colLabels}) {
        if (*labels == QStringList{QString()})
            *labels = {tr("value")};
    }
    return table;
}

void writeAs(ExportFormat format, const Exportable& exportable, int width, const WritePiece& write)
{
    switch (format) {
    case ExportFormat::Png: write(pngOf(exportable.picture, width)); break;
    case ExportFormat::Svg: write(svgOf(exportable.picture)); break;
    case ExportFormat::Pdf: write(pdfOf(exportable.picture)); break;
    case ExportFormat::Csv: writeCsv(*exportable.table, write); break;
    case ExportFormat::Latex: write(latexTable(*exportable.table).toUtf8()); break;
    case ExportFormat::Npy: writeNpy(*exportable.table, write); break;
    }
}

} // namespace

QString fileNameOf(const Snapshot& snapshot, const QString& what)
{
    static const QRegularExpression others("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    QString words = modelNameOf(snapshot.plan().scene) + u' ' + what;
    return words.replace(others, " ").simplified().replace(u' ', u'-').toLower();
}

Exportable exportableMatrix(const Snapshot& snapshot, const Source& source)
{
    const Plan& plan = snapshot.plan();
    Figure figure = labelledFigure(snapshot, source);
    // A mean belongs to no one head; its title says which heads it is of.
    const MatrixId owner = source.kind == Source::Mean && !source.ofOneHead ? source.id.place[Stage::Input] : source.id;
    const QStringList caption = captionOf(snapshot.plan(), snapshot.arithmetic(), owner, snapshot.hidden());
    const Entry entry = plan.catalog.at(source.id);
    if (source.kind == Source::Numbers && source.id.stage == Stage::Shares && !snapshot.hides(Stage::Mask))
        markEditsBehindShares(figure, plan, source);
    if (source.kind == Source::Contributions)
        figure.title = tr("Contributions to %1").arg(nameAt(plan, entry.rows, source.reader));
    const QString name = source.kind == Source::Mean ? figure.title
        : source.kind == Source::Contributions       ? tr("contributions to %1").arg(fullName(source.id))
                                                     : fullName(source.id);

    Exportable exportable{fileNameOf(snapshot, name), matrixPicture(figure, caption)};
    if (entry.cols.isTokens())
        exportable.picture.subtitle += " · "
            + (source.transposed ? tr("each column reads from the rows") : tr("each row reads from the columns"));
    if (!source.hiddenCols.empty() || source.narrowed || source.folded) { // in the picture alone
        Source whole = source;
        whole.cols.clear();
        if (entry.rows.isTokens() ? source.folded : source.narrowed)
            whole.rows.clear();
        whole.hiddenCols.clear();
        whole.narrowed = whole.folded = false;
        figure = labelledFigure(snapshot, whole);
    }
    exportable.table = tableOf(figure, name, caption);
    return exportable;
}

Exportable exportablePane(const Snapshot& snapshot, const FigurePane& pane)
{
    Figure figure = pane.figure();
    checkHasCells(figure);
    for (QStringList* labels : {&figure.rowLabels, &figure.colLabels}) {
        const QStringList plain = *labels;
        for (int index = 0; index < plain.size(); ++index)
            (*labels)[index] = withVisibleControls(plain[index])
                + (plain.count(plain[index]) > 1 ? " (" + num(index) + u')' : QString());
    }
    const QString& name = pane.exported().name;
    QStringList caption;
    for (const QString& line : pane.exported().caption)
        caption << withVisibleControls(line);
    return {fileNameOf(snapshot, name), matrixPicture(figure, caption), tableOf(figure, name, caption)};
}

QStringList exportSuffixes()
{
    return {"png", "svg", "pdf", "csv", "tex", "npy"};
}

std::optional<ExportFormat> exportFormatOf(const QString& path)
{
    const qsizetype index = exportSuffixes().indexOf(QFileInfo(path).suffix().toLower());
    return index < 0 ? std::nullopt : std::optional(static_cast<ExportFormat>(index));
}

void saveExportable(const Exportable& exportable, const QString& path, int width)
{
    const std::optional<ExportFormat> format = exportFormatOf(path);
    if (!format)
        throw Error(tr("%1: the name must end in one of: .%2").arg(path, exportSuffixes().join(", .")));
    if (!isPictureFormat(*format) && !exportable.table)
        throw Error(tr("Only a matrix can be saved as numbers. Choose .png, .svg or .pdf."));
    within(path,
           [&] { writeInPieces(path, [&](const WritePiece& write) { writeAs(*format, exportable, width, write); }); });
}

} // namespace lab
