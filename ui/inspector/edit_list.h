// The scene's edits in words, each removable.
#pragma once

#include "ui/document/workspace.h"

#include <QListView>

namespace lab {

class EditList : public QListView {
    Q_OBJECT

public:
    explicit EditList(Workspace& workspace);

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

    Workspace& m_workspace;
    Model* m_model;
};

} // namespace lab
