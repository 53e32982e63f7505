// Shows what will be exported, and asks for its format, its size and its file.
#pragma once

#include "ui/export/exportable.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QSpinBox;

namespace lab {

class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// Hands an exportable to its argument. The exportable holds only for that call, since it may paint live widgets.
    using WithExportable = std::function<void(const std::function<void(const Exportable&)>&)>;

    /// Throws an Error if there is nothing to export.
    ExportDialog(WithExportable withExportable, QWidget* parent);

    /// Closes the dialog, or says in it what went wrong.
    void saveTo(const QString& path);

Q_SIGNALS:
    void saved(const QString& path);

private:
    void followChoices();
    void chooseFile();

    WithExportable m_withExportable;
    QString m_name;
    QSizeF m_shape;
    QComboBox* m_format;
    QSpinBox* m_width;
    QLabel* m_widthLabel;
    QLabel* m_note;
};

} // namespace lab
