#include "ui/export/export_dialog.h"

#include "core/base/error.h"
#include "ui/platform/platform.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QGuiApplication>
#include <QSettings>
#include <QSpinBox>

namespace lab {

ExportDialog::ExportDialog(WithExportable withExportable, QWidget* parent)
    : QDialog(parent)
    , m_withExportable(std::move(withExportable))
    , m_format(makeCombo("exportFormat", tr("Format"), {tr("PNG picture"), tr("SVG picture"), tr("PDF picture")}))
    , m_width(new QSpinBox)
    , m_widthLabel(makeLabel(tr("Width"), "label"))
    , m_note(makeLabel({}, "muted", true))
{
    setWindowTitle(tr("Export"));
    auto* preview = new QLabel;
    preview->setAccessibleName(tr("Preview"));
    preview->setAlignment(Qt::AlignCenter);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(preview, 1);
    layout->addLayout(inRow({makeLabel(tr("Format"), "label"), m_format, m_widthLabel, m_width}, 1));
    layout->addWidget(m_note);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Save)->setText(tr("Save…"));
    layout->addWidget(buttons);

    m_withExportable([&](const Exportable& exportable) {
        const QSize room = QSize(px(640), px(420)) * devicePixelRatio();
        const QImage image = imageOf(exportable.picture, 1400);
        QPixmap shown = QPixmap::fromImage(image.scaled(room, Qt::KeepAspectRatio, Qt::SmoothTransformation));
        shown.setDevicePixelRatio(devicePixelRatio());
        preview->setPixmap(shown);
        m_shape = image.size();
        m_name = exportable.name;
        if (exportable.table)
            m_format->addItems({tr("CSV table"), tr("LaTeX table"), tr("NumPy array")});
    });
    preview->setMinimumWidth(px(640));

    const QSettings last;
    m_note->setObjectName("exportNote");
    m_format->setAccessibleName(tr("Format"));
    m_width->setObjectName("exportWidth");
    m_width->setAccessibleName(tr("Width in pixels"));
    m_width->setRange(Picture::leastWidth, Picture::mostWidth);
    m_width->setSingleStep(160);
    m_width->setSuffix(tr(" pixels"));
    m_width->setValue(last.value("export/width", Picture::usualWidth).toInt());
    const int format = last.value("export/format").toInt();
    m_format->setCurrentIndex(format >= 0 && format < m_format->count() ? format : 0);
    followChoices();

    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::followChoices);
    connect(m_width, &QSpinBox::valueChanged, this, &ExportDialog::followChoices);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::chooseFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void ExportDialog::followChoices()
{
    const int height = qRound(m_width->value() * m_shape.height() / m_shape.width());
    const QStringList notes{tr("About %1 pixels, on white.").arg(shapeText(m_width->value(), height)),
                            tr("Sharp at any size. Its text can be edited, and takes a font of the reader’s."),
                            tr("Sharp at any size, with its font inside."),
                            tr("The labels, and the numbers with every digit."),
                            tr("The labels, the numbers as they are shown, and the caption."),
                            tr("The numbers alone, for numpy.load.")};
    const bool hasPixels = static_cast<ExportFormat>(m_format->currentIndex()) == ExportFormat::Png;
    m_widthLabel->setVisible(hasPixels);
    m_width->setVisible(hasPixels);
    m_note->setText(notes[m_format->currentIndex()]);
    setRole(m_note, "muted");
}

void ExportDialog::chooseFile()
{
    const QString suffix = exportSuffixes().at(m_format->currentIndex());
    platform::save(this, {windowTitle(), m_format->currentText() + " (*." + suffix + u')', suffix},
                   m_name + u'.' + suffix, [this](const QString& path) { saveTo(path); });
}

void ExportDialog::saveTo(const QString& path)
{
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    const QString failure = failureOf([&] {
        m_withExportable([&](const Exportable& exportable) { saveExportable(exportable, path, m_width->value()); });
    });
    QGuiApplication::restoreOverrideCursor();
    if (!failure.isEmpty()) {
        m_note->setText(failure);
        setRole(m_note, "error");
        return;
    }
    QSettings last;
    last.setValue("export/format", m_format->currentIndex());
    last.setValue("export/width", m_width->value());
    Q_EMIT saved(path);
    accept();
}

} // namespace lab
