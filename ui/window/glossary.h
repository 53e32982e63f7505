// The Terms window: a searchable list of definitions, which stays open beside the main window.
#pragma once

#include <QDialog>

class QLineEdit;
class QTextBrowser;

namespace lab {

class Glossary : public QDialog {
    Q_OBJECT

public:
    explicit Glossary(QWidget* parent);

    /// Shows the window in front, searching for this text.
    void lookUp(const QString& search = {});

protected:
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();

    QLineEdit* m_search;
    QTextBrowser* m_list;
};

} // namespace lab
