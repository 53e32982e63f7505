// Anything that can be copied or exported: a picture, and for a matrix its numbers too.
#pragma once

#include "core/files/table_writers.h"
#include "ui/export/picture.h"
#include "ui/matrix/source.h"

namespace lab {

class FigurePane;
class Results;

struct Exportable {
    QString name; ///< for its file, without a suffix
    Picture picture;
    std::optional<OutgoingTable> table;
};

/// "gpt2-who-reads-whom"
QString fileNameOf(const Snapshot& snapshot, const QString& what);

/// Each throws an Error if there is nothing to show. A picture takes the colours of the current theme.
Exportable exportableMatrix(const Snapshot& snapshot, const Source& source);
/// The pinned matrix of a comparison, or the difference.
Exportable exportablePane(const Snapshot& snapshot, const FigurePane& pane);
/// A card, a page or a lone plot as it is on screen. The widget must outlive the exportable.
Exportable exportableWidget(const Snapshot& snapshot, QWidget& widget, const Page& page);

/// Pictures are light whatever the theme. No event is handled meanwhile, so the screen never shows the change.
void inLightTheme(Results& results, const std::function<void()>& work);

enum class ExportFormat : std::uint8_t { Png, Svg, Pdf, Csv, Latex, Npy };

/// In the order of the formats.
QStringList exportSuffixes();
std::optional<ExportFormat> exportFormatOf(const QString& path);
inline bool isPictureFormat(ExportFormat format)
{
    return format <= ExportFormat::Pdf;
}

/// In the format that the suffix names; `width` is that of a PNG. An Error leaves any old file as it was.
void saveExportable(const Exportable& exportable, const QString& path, int width = Picture::usualWidth);

} // namespace lab
