// Given numbers, in the model menu: asks for the starting point, the sizes and the starting values.
#pragma once

#include "core/editing/given_shape.h"
#include "core/tables/table_file.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QGridLayout;
class QLabel;
class QPushButton;
class QSpinBox;
class QTableView;

namespace lab {

class GivenDialog : public QDialog {
    Q_OBJECT

public:
    explicit GivenDialog(QWidget* parent);

    /// Once the dialog is accepted.
    const PlanPtr& plan() const { return m_plan; }
    void accept() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    class TableModel;

    void rebuild();
    QWidget* makeBox(Stage stage, QTableView* table);
    /// The sizes follow the table, unless it fits as a block from a `corner` other than the first cell.
    void take(Stage stage, QPoint corner, const std::function<LabelledTable()>& read);
    QStringList labelsOf(Dimension dimension) const;
    void say(const QString& text, const char* role = "error");

    QComboBox* m_start;
    QFormLayout* m_form;
    std::map<Dimension, QSpinBox*> m_sizes;
    QGridLayout* m_grid;
    QList<QWidget*> m_boxes;
    std::map<Stage, TableModel*> m_tables;
    std::map<Dimension, QStringList> m_labels; ///< that came with tables
    QLabel* m_message;
    QPushButton* m_transpose;
    std::function<void()> m_transposed; ///< takes the table that was refused, the other way round
    PlanPtr m_plan;
};

} // namespace lab
