// Worksheets and their keys as PDF files. These need a QGuiApplication, but no display.
#pragma once

#include "ui/export/worksheet_pages.h"

namespace lab {

/// Each worksheet begins a page. The file holds no date, so that it depends only on its pages.
QByteArray worksheetPdf(const std::vector<Worksheet>& worksheets, Handout handout, QPageSize::PageSizeId paper);

/// Replaces neither file until both are written in full. Throws an Error that names the file and the cause.
void saveWorksheets(const std::vector<Worksheet>& worksheets, QPageSize::PageSizeId paper, const QString& sheetPath,
                    const QString& keyPath);

} // namespace lab
