#include "ui/export/worksheet_pdf.h"

#include "core/base/error.h"

#include <QBuffer>
#include <QDir>
#include <QPainter>
#include <QPdfWriter>
#include <QSaveFile>

namespace lab {
namespace {

/// Spaces take the date's place, since the file's index counts bytes.
void blankOutDate(QByteArray& pdf)
{
    const qsizetype start = pdf.indexOf("/CreationDate (");
    if (start >= 0)
        std::fill(pdf.begin() + start, pdf.begin() + pdf.indexOf(')', start) + 1, ' ');
}

QString resolved(const QString& path)
{
    const QFileInfo file(path);
    return file.exists() ? file.canonicalFilePath() : QDir(file.dir().canonicalPath()).filePath(file.fileName());
}

} // namespace

QByteArray worksheetPdf(const std::vector<Worksheet>& worksheets, Handout handout, QPageSize::PageSizeId paper)
{
    QByteArray pdf;
    QBuffer buffer(&pdf);
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(handout == Handout::Key ? tr("Answer key") : tr("Attention by hand"));
    writer.setCreator("Attention Lab");
    writer.setResolution(WorksheetPages::unitsPerInch);
    writer.setPageLayout({QPageSize(paper), QPageLayout::Portrait, {}});

    QPainter painter(&writer);
    bool first = true;
    for (const Worksheet& worksheet : worksheets) {
        const WorksheetPages pages(worksheet, handout, paper);
        for (int page = 0; page < pages.count(); ++page) {
            if (!std::exchange(first, false))
                writer.newPage();
            pages.paint(painter, page);
        }
    }
    painter.end();
    blankOutDate(pdf);
    return pdf;
}

void saveWorksheets(const std::vector<Worksheet>& worksheets, QPageSize::PageSizeId paper, const QString& sheetPath,
                    const QString& keyPath)
{
    QSaveFile sheet(sheetPath);
    QSaveFile key(keyPath);
    const auto check = [](const QSaveFile& file, bool done) {
        if (!done)
            throw Error(tr("%1: can’t be saved: %2").arg(file.fileName(), file.errorString()));
    };
    check(sheet, sheet.open(QIODevice::WriteOnly));
    check(key, key.open(QIODevice::WriteOnly));
    if (resolved(sheetPath) == resolved(keyPath))
        throw Error(tr("The sheet and its key need a file each, but both are %1.").arg(inQuotes(keyPath)));
    const auto write = [&](QSaveFile& file, Handout handout) {
        const QByteArray pdf = worksheetPdf(worksheets, handout, paper);
        check(file, file.write(pdf) == pdf.size() && file.flush());
    };
    write(sheet, Handout::Sheet);
    write(key, Handout::Key);
    check(sheet, sheet.commit());
    check(key, key.commit());
}

} // namespace lab
