#include "ui/export/worksheet_dialog.h"

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/explanation/words.h"
#include "core/teaching/moodle_quiz.h"
#include "core/teaching/worksheet_variants.h"
#include "ui/document/workspace.h"
#include "ui/export/worksheet_pdf.h"
#include "ui/platform/platform.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QGuiApplication>
#include <QPainter>
#include <QScreen>
#include <QSpinBox>

namespace lab {
namespace {

/// The choices of numbers; the kinds of practice problem follow in their own order.
enum Choice : std::uint8_t { ThisScene, SceneVariants, FirstPractice };

QString keyPathFor(const QString& path)
{
    const QFileInfo file(path);
    return file.dir().filePath(WorksheetDialog::tr("%1-key.pdf").arg(file.completeBaseName()));
}

QSpinBox* makeSpin(const QString& name, const QString& spokenName, int least, int most)
{
    auto* spin = new QSpinBox;
    spin->setObjectName(name);
    spin->setAccessibleName(spokenName);
    spin->setRange(least, most);
    return spin;
}

} // namespace

/// A first page, as large as fits.
class WorksheetDialog::Preview : public QWidget {
public:
    explicit Preview(const QString& spokenName)
    {
        setAccessibleName(spokenName);
        setMinimumSize(px(240), px(340));
    }

    std::optional<WorksheetPages> pages;

protected:
    void paintEvent(QPaintEvent*) override
    {
        if (!pages)
            return;
        // Glyphs are placed on whole pixels, so the page is drawn larger and then reduced.
        const QSizeF shown = pages->size().scaled(size(), Qt::KeepAspectRatio);
        QImage image((shown * 3 * devicePixelRatio()).toSize(), QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter onPage(&image);
        onPage.setRenderHint(QPainter::Antialiasing);
        const double factor = image.width() / pages->size().width();
        onPage.scale(factor, factor);
        pages->paint(onPage, 0);
        onPage.end();

        QPainter painter(this);
        const QRect frame(QPoint((width() - qRound(shown.width())) / 2, 0), shown.toSize());
        painter.drawImage(
            frame, image.scaled(frame.size() * devicePixelRatio(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        painter.setPen(theme().control);
        painter.drawRect(frame.adjusted(0, 0, -1, -1));
    }
};

WorksheetDialog::WorksheetDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent)
    , m_workspace(workspace)
    , m_form(new QFormLayout)
    , m_source(makeCombo("worksheetSource", tr("Numbers"),
                         {tr("This scene"), tr("Variants of this scene"), tr("Practice: from scores"),
                          tr("Practice: with an excluded cell"), tr("Practice: with a score of 0"),
                          tr("Practice: from Q and K"), tr("Practice: two rows of scores"),
                          tr("Practice: from X and the weights"), tr("Practice: the size of a cache"),
                          tr("Practice: a row by blocks")}))
    , m_rows(makeCombo("worksheetRows", tr("Rows"), {tr("All, if they fit"), tr("Only the selected row")}))
    , m_variants(makeSpin("worksheetVariants", tr("Variants"), 1, Variants::most))
    , m_seed(makeSpin("worksheetSeed", tr("Seed"), 0, INT_MAX))
    , m_paper(makeCombo("worksheetPaper", tr("Paper"), {tr("A4"), tr("Letter")}))
    , m_message(makeLabel({}, "muted", true))
    , m_save(makeButton(tr("Save PDFs…"), "worksheetSave"))
    , m_quiz(makeButton(tr("Save as a quiz for Moodle…"), "worksheetQuiz", "link"))
    , m_sheet(new Preview(tr("First page of the sheet")))
    , m_key(new Preview(tr("First page of the key")))
{
    setWindowTitle(tr("Worksheet"));
    m_message->setObjectName("worksheetMessage");
    m_message->setMaximumWidth(px(330));
    m_variants->setValue(4);
    m_paper->setCurrentIndex(QLocale().measurementSystem() == QLocale::ImperialUSSystem ? 1 : 0);

    for (QWidget* field : std::initializer_list<QWidget*>{m_source, m_rows, m_variants, m_seed, m_paper})
        m_form->addRow(field->accessibleName(), field);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_save, QDialogButtonBox::AcceptRole);

    auto* choices = new QVBoxLayout;
    choices->addWidget(makeLabel(tr("A worksheet and its key"), "title"));
    choices->addLayout(m_form);
    choices->addWidget(m_message);
    choices->addStretch();
    choices->addWidget(m_quiz, 0, Qt::AlignRight);
    choices->addWidget(buttons);
    auto* layout = new QHBoxLayout(this);
    layout->setSpacing(px(12));
    layout->addLayout(choices);
    layout->addWidget(m_sheet, 1);
    layout->addWidget(m_key, 1);
    m_save->setDefault(true);
    resize(QSize(px(1160), px(580)).boundedTo(screen()->availableSize()));

    for (const QComboBox* combo : {m_source, m_rows, m_paper})
        connect(combo, &QComboBox::currentIndexChanged, this, &WorksheetDialog::refresh);
    for (const QSpinBox* spin : {m_variants, m_seed})
        connect(spin, &QSpinBox::valueChanged, this, &WorksheetDialog::refresh);
    connect(&workspace.results, &Results::changed, this, &WorksheetDialog::refresh);
    connect(buttons, &QDialogButtonBox::accepted, this, &WorksheetDialog::chooseFile);
    connect(m_quiz, &QPushButton::clicked, this, &WorksheetDialog::saveQuiz);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    refresh();
}

std::vector<Worksheet> WorksheetDialog::worksheets(int most) const
{
    const int source = m_source->currentIndex();
    const Variants variants{m_seed->value(), std::min(m_variants->value(), most)};
    if (source >= FirstPractice)
        return practiceWorksheets(static_cast<ProblemKind>(source - FirstPractice), variants);

    const Plan& plan = m_workspace.document.plan();
    WorksheetPart part = WorksheetPart::inView(plan, *m_workspace.view);
    part.oneRow = m_rows->currentIndex() == 1;
    if (source == SceneVariants)
        return variantWorksheets(plan, part, variants);
    checkFitsOnPaper(plan, part.view.head);
    if (!m_workspace.results.isCurrent()
        || !m_workspace.results.snapshot()->wholeTrace().partOf(part.view.head[Stage::Result]))
        throw Error(tr("The numbers of this scene aren’t ready yet."));
    return {makeWorksheet(m_workspace.results.snapshot()->wholeTrace(), part)};
}

QPageSize::PageSizeId WorksheetDialog::paper() const
{
    return m_paper->currentIndex() == 0 ? QPageSize::A4 : QPageSize::Letter;
}

void WorksheetDialog::say(const QString& message, const char* role)
{
    m_message->setText(message);
    setRole(m_message, role);
}

void WorksheetDialog::refresh()
{
    const bool varies = m_source->currentIndex() != ThisScene;
    m_form->setRowVisible(m_rows, m_source->currentIndex() < FirstPractice);
    m_form->setRowVisible(m_variants, varies);
    m_form->setRowVisible(m_seed, varies);
    m_sheet->pages.reset();
    m_key->pages.reset();
    try {
        const Worksheet first = worksheets(1).front();
        m_sheet->pages.emplace(first, Handout::Sheet, paper());
        m_key->pages.emplace(first, Handout::Key, paper());
        const QString length = tr("Pages in a sheet: %1. In its key: %2. The key is saved as a second file, with "
                                  "“-key” in its name.")
                                   .arg(num(m_sheet->pages->count()), num(m_key->pages->count()));
        say(varies ? length + u' ' + tr("The same seed gives the same variants.") : length, "muted");
    } catch (const Error& error) {
        say(error.message(), "error");
    }
    m_save->setEnabled(m_sheet->pages.has_value());
    m_quiz->setEnabled(m_save->isEnabled());
    update();
}

void WorksheetDialog::chooseFile()
{
    platform::save(this, {tr("Save the worksheet"), tr("PDF files (*.pdf)"), "pdf"}, tr("worksheet.pdf"),
                   [this](const QString& path) {
                       if (const QFileInfo key(keyPathFor(path)); key.exists() && !platform::facts().inTab)
                           ask(this, windowTitle(),
                               tr("%1 already exists. Replace it with the new key?").arg(inQuotes(key.fileName())),
                               {{QMessageBox::Yes, [this, path] { saveTo(path); }}, {QMessageBox::No}});
                       else
                           saveTo(path);
                   });
}

void WorksheetDialog::saveQuiz()
{
    platform::save(this, {tr("Save the quiz"), tr("Moodle XML (*.xml)"), "xml"}, tr("quiz.xml"),
                   [this](const QString& path) {
                       const QString fault = failureOf([&] {
                           const QByteArray quiz = moodleQuiz(worksheets(Variants::most));
                           saveFile(path, quiz);
                       });
                       if (!fault.isEmpty()) {
                           say(fault, "error");
                           return;
                       }
                       m_workspace.messages.tell(
                           tr("The quiz is saved. Import it into Moodle’s question bank, as “Moodle XML format”."));
                       accept();
                   });
}

void WorksheetDialog::saveTo(const QString& path)
{
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    const auto restore = qScopeGuard(QGuiApplication::restoreOverrideCursor);
    try {
        saveWorksheets(worksheets(Variants::most), paper(), path, keyPathFor(path));
        m_workspace.messages.tell(
            platform::facts().inTab
                ? tr("The worksheet and its key are two downloads. The browser may ask before the second.")
                : tr("The worksheet is in %1, with its key beside it.").arg(QDir::toNativeSeparators(path)));
        accept();
    } catch (const Error& error) {
        say(error.message(), "error");
    }
}

} // namespace lab
