// The scene's edits in words, each removable.
#pragma once

#include "ui/document/document.h"

#include <QListView>

namespace lab {

class EditList : public QListView {
    Q_OBJECT

public:
    explicit EditList(Document& document);

    /// The button that removes an edit.
    QRect removeRect(int row) const;

Q_SIGNALS:
    void picked(const lab::Cell& cell);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Model;

    void refresh();
    void pick(int row);

    Document& m_document;
    Model* m_model;
};

} // namespace lab
