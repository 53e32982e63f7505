#include "ui/files/given_dialog.h"

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/base/limits.h"
#include "core/editing/placing.h"
#include "core/explanation/words.h"
#include "core/models/given.h"
#include "core/models/prepare.h"
#include "core/models/starting_values.h"
#include "ui/matrix/paste_actions.h"
#include "ui/platform/platform.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QShortcut>
#include <QSpinBox>
#include <QTableView>
#include <QTimer>

namespace lab {
namespace {

using enum Stage;

struct StartChoice {
    const char* title;
    Start start;
    std::vector<Stage> stages;
};

const std::array<StartChoice, 4>& startChoices()
{
    static const std::array<StartChoice, 4> choices{
        {{QT_TRANSLATE_NOOP("lab::GivenDialog", "Scores and values"), Start::Scores, {Scores, V}},
         {QT_TRANSLATE_NOOP("lab::GivenDialog", "Shares and values"), Start::Scores, {Shares, V}},
         {QT_TRANSLATE_NOOP("lab::GivenDialog", "Q, K and V"), Start::QueriesAndKeys, {Q, K, V}},
         {QT_TRANSLATE_NOOP("lab::GivenDialog", "X and the weights"), Start::Input, {Input, Wq, Wk, Wv}}}};
    return choices;
}

/// Tab goes from cell to cell, and from the last one on to the next table.
class NumberTable : public QTableView {
protected:
    bool focusNextPrevChild(bool next) override
    {
        const QModelIndex edge
            = next ? model()->index(model()->rowCount() - 1, model()->columnCount() - 1) : model()->index(0, 0);
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): the table's own would wrap around
        return currentIndex() == edge ? QWidget::focusNextPrevChild(next) : QTableView::focusNextPrevChild(next);
    }

    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override
    {
        QTableView::closeEditor(editor, QAbstractItemDelegate::NoHint);
        if (hint == QAbstractItemDelegate::EditNextItem || hint == QAbstractItemDelegate::EditPreviousItem)
            focusNextPrevChild(hint == QAbstractItemDelegate::EditNextItem);
    }
};

} // namespace

class GivenDialog::TableModel : public QAbstractTableModel {
public:
    TableModel(GivenDialog& dialog, Stage stage) : QAbstractTableModel(&dialog), m_dialog(dialog), m_stage(stage) {}

    /// Keeps the numbers that were typed. Shares start out equal.
    void resize(std::pair<Dimension, Dimension> dimensions, int rows, int cols)
    {
        beginResetModel();
        m_dimensions = dimensions;
        numbers.conservativeResizeLike(Table::Zero(rows, cols));
        if (m_stage == Shares && !m_typedIn)
            numbers.setConstant(1.0 / cols);
        endResetModel();
    }

    void fill(Table table)
    {
        beginResetModel();
        numbers = std::move(table);
        m_typedIn = true;
        endResetModel();
    }
    bool isFilled() const { return m_typedIn; }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(numbers.rows());
    }
    int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(numbers.cols());
    }
    Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        return QAbstractTableModel::flags(index) | Qt::ItemIsEditable;
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role == Qt::DisplayRole || role == Qt::EditRole)
            return numbers(index.row(), index.column()) == minusInfinity
                ? "−inf"
                : formatTyped(numbers(index.row(), index.column()));
        return role == Qt::TextAlignmentRole ? Qt::AlignCenter : QVariant();
    }

    bool setData(const QModelIndex& index, const QVariant& value, int) override
    {
        try {
            numbers(index.row(), index.column()) = parseNumber(value.toString());
        } catch (const Error& error) {
            m_dialog.say(error.message());
            return false;
        }
        m_typedIn = true;
        m_dialog.say({});
        Q_EMIT dataChanged(index, index);
        return true;
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        const Dimension dimension = orientation == Qt::Vertical ? m_dimensions.first : m_dimensions.second;
        if (role != Qt::DisplayRole)
            return {};
        if (const QStringList labels = m_dialog.labelsOf(dimension); section < labels.size())
            return labels[section];
        if (dimension == Dimension::Readers)
            return numbers.rows() == 1 ? GivenDialog::tr("query") : GivenDialog::tr("query %1").arg(section + 1);
        return dimension == Dimension::Sources ? positionLetter(section) : ordinal(section + 1);
    }

    Table numbers;

private:
    GivenDialog& m_dialog;
    Stage m_stage;
    std::pair<Dimension, Dimension> m_dimensions;
    bool m_typedIn = false;
};

GivenDialog::GivenDialog(QWidget* parent)
    : QDialog(parent)
    , m_start(makeCombo("start", tr("Start from")))
    , m_form(new QFormLayout)
    , m_grid(new QGridLayout)
    , m_message(makeLabel({}, "error", true))
    , m_transpose(makeButton(tr("Transpose it"), "transpose"))
{
    setWindowTitle(tr("New given numbers"));
    for (const StartChoice& choice : startChoices())
        m_start->addItem(tr(choice.title));
    m_form->addRow(tr("&Start from"), m_start);
    for (const Dimension dimension : allDimensions) {
        auto* box = m_sizes[dimension] = new QSpinBox;
        box->setObjectName("size" + num(static_cast<int>(dimension)));
        box->setRange(1, limits::givenSide);
        box->setValue(dimension == Dimension::Readers ? 1 : dimension == Dimension::Sources ? 3 : 2);
        box->setKeyboardTracking(false);
        ignoreWheel(box);
        m_form->addRow(titleOf(dimension), box);
        connect(box, &QSpinBox::valueChanged, this, &GivenDialog::rebuild);
    }
    m_form->addRow(makeLabel(tr("Type, paste or load each matrix; the sizes follow a pasted one. These are starting "
                                "values. What you change later are edits, which can be undone and compared."),
                             "muted", true));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Create"), QDialogButtonBox::AcceptRole)->setDefault(true);
    auto* body = new QHBoxLayout;
    body->setSpacing(20);
    body->addLayout(m_form);
    body->addLayout(m_grid, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(body, 1);
    layout->addLayout(inRow({m_message, m_transpose}, 0));
    layout->addWidget(buttons);

    connect(m_start, &QComboBox::currentIndexChanged, this, &GivenDialog::rebuild);
    connect(m_transpose, &QPushButton::clicked, this, [this] { std::exchange(m_transposed, {})(); });
    connect(buttons, &QDialogButtonBox::accepted, this, &GivenDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &GivenDialog::reject);
    resize(px(860), px(420));
    rebuild();
}

void GivenDialog::rebuild()
{
    say({});
    const StartChoice& choice = startChoices()[m_start->currentIndex()];
    qDeleteAll(std::exchange(m_boxes, {}));
    std::set<Dimension> used;
    QWidget* previous = m_sizes.rbegin()->second;
    for (const Stage stage : choice.stages) {
        const auto [rows, cols] = dimensionsOf(stage, choice.start);
        const std::pair dimensions{rows.value(), cols.value()};
        used.insert({dimensions.first, dimensions.second});
        TableModel*& model = m_tables[stage];
        model = model ? model : new TableModel(*this, stage);
        model->resize(dimensions, m_sizes[dimensions.first]->value(), m_sizes[dimensions.second]->value());

        auto* table = new NumberTable;
        table->setObjectName(infoOf(stage).name);
        table->setModel(model);
        table->setSelectionMode(QAbstractItemView::SingleSelection);
        table->horizontalHeader()->setDefaultSectionSize(px(62));
        QWidget* box = makeBox(stage, table);
        const int place = static_cast<int>(m_boxes.size());
        m_grid->addWidget(box, place / 2, place % 2);
        m_boxes << box;
        box->show();
        setTabOrder(std::exchange(previous, table), table);
    }
    for (const auto& [dimension, box] : m_sizes)
        m_form->setRowVisible(box, used.contains(dimension));
}

QWidget* GivenDialog::makeBox(Stage stage, QTableView* table)
{
    const QString title = stage == V ? tr("Values") : titleOf(stage);
    table->setAccessibleName(title);
    auto* paste = makeButton(tr("Paste"), "paste_" + table->objectName(), "link");
    auto* load = makeButton(tr("Load…"), "load_" + table->objectName(), "link");
    paste->setAccessibleName(tr("Paste %1").arg(title));
    load->setAccessibleName(tr("Load %1 from a file").arg(title));
    paste->setAutoDefault(false);
    load->setAutoDefault(false);

    // Later, because taking a table makes these widgets anew.
    const auto pasteAt = [this, stage](QPoint corner) {
        platform::paste(this, [=, this](const QMimeData* data) {
            LabelledTable pasted;
            const QString fault = failureOf([&] { pasted = tableIn(data); });
            QTimer::singleShot(0, this, [=, this] {
                take(stage, corner, [&] { return fault.isEmpty() ? pasted : throw Error(fault); });
            });
        });
    };
    connect(paste, &QPushButton::clicked, this, [=] { pasteAt({}); });
    connect(new QShortcut(QKeySequence::Paste, table, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated,
            this,
            [=] { pasteAt({std::max(table->currentIndex().column(), 0), std::max(table->currentIndex().row(), 0)}); });
    connect(load, &QPushButton::clicked, this, [this, stage] {
        askForTable(this, [this, stage](const QString& path) { take(stage, {}, [&] { return loadTable(path); }); });
    });

    auto* box = new QWidget;
    auto* layout = new QVBoxLayout(box);
    layout->setContentsMargins({});
    layout->addLayout(inRow({makeLabel(title, "label"), paste, load}, 0));
    layout->addWidget(table);
    return box;
}

void GivenDialog::take(Stage stage, QPoint corner, const std::function<LabelledTable()>& read)
{
    LabelledTable table;
    try {
        table = read();
        checkGivenSide(table.numbers);
        if (stage != Scores)
            checkNoExclusions(table.numbers);
    } catch (const Error& error) {
        say(error.message());
        return;
    }
    const Table& numbers = table.numbers;
    Table old = m_tables[stage]->numbers;
    if ((!corner.isNull() || numbers.size() == 1) && corner.y() + numbers.rows() <= old.rows()
        && corner.x() + numbers.cols() <= old.cols()) {
        old.block(corner.y(), corner.x(), numbers.rows(), numbers.cols()) = numbers;
        m_tables[stage]->fill(old);
        say(table.notices.join(u' '), "notice");
        return;
    }

    if (const Index width = old.rows(); HeadId{}[stage].nature() == Nature::Learned && m_tables[Input]->isFilled()
        && numbers.rows() != width && numbers.cols() == width) {
        say(tr("The table is %1, but X has %n coordinate(s), and %2 needs a row for each. It fits when transposed, as "
               "nn.Linear stores its weights.",
               nullptr, width)
                .arg(shapeText(numbers.rows(), numbers.cols()), titleOf(stage)));
        m_transposed = [=, this] { take(stage, {}, [&] { return table.transposed(); }); };
        m_transpose->show();
        return;
    }

    const StartChoice& choice = startChoices()[m_start->currentIndex()];
    const auto [rows, cols] = dimensionsOf(stage, choice.start);
    QStringList notices = table.notices;
    for (const auto& [dimension, size, labels] :
         {std::tuple{*rows, numbers.rows(), table.rowLabels}, {*cols, numbers.cols(), table.colLabels}}) {
        const QSignalBlocker quiet(m_sizes[dimension]);
        m_sizes[dimension]->setValue(static_cast<int>(size));
        if (!labels.isEmpty() && (dimension == Dimension::Readers || dimension == Dimension::Sources))
            notices += relabel(m_labels[dimension], labels, stage);
    }
    std::map<Stage, Index> sizes;
    for (const Stage other : choice.stages)
        sizes[other] = m_tables[other]->numbers.size();
    m_tables[stage]->fill(numbers);
    rebuild();
    for (const auto& [other, before] : sizes) {
        if (const TableModel& model = *m_tables[other];
            other != stage && model.isFilled() && model.numbers.size() != before)
            notices << resizedToMatch(other, before, model.numbers);
    }
    say(notices.join(u' '), "notice");
    findChild<QTableView*>(infoOf(stage).name)->setFocus();
}

/// None once the size has been changed by hand.
QStringList GivenDialog::labelsOf(Dimension dimension) const
{
    const auto found = m_labels.find(dimension);
    return found != m_labels.end() && found->second.size() == m_sizes.at(dimension)->value() ? found->second
                                                                                             : QStringList();
}

void GivenDialog::say(const QString& text, const char* role)
{
    m_message->setText(text);
    setRole(m_message, role);
    m_message->setVisible(!text.isEmpty());
    m_transpose->hide();
}

/// Enter finishes a number, so it must not finish the whole dialog.
void GivenDialog::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QDialog::keyPressEvent(event);
}

void GivenDialog::accept()
{
    Scene scene{.model = givenModel, .text = {}};
    for (const Stage stage : startChoices()[m_start->currentIndex()].stages)
        scene.matrices[HeadId{}[stage]] = std::make_shared<const Table>(m_tables[stage]->numbers);
    scene.colLabels = labelsOf(Dimension::Sources);
    if (!scene.supplied(Input))
        scene.rowLabels = labelsOf(Dimension::Readers);
    try {
        m_plan = prepare(scene);
        QDialog::accept();
    } catch (const Error& error) {
        say(error.message());
    }
}

} // namespace lab
