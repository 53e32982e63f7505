// One side of the question: a token that is typed or chosen among the likeliest, or a classifier's label.
#pragma once

#include "ui/document/workspace.h"

#include <QComboBox>

namespace lab {

class TokenField : public QComboBox {
    Q_OBJECT

public:
    TokenField(Workspace& workspace, QString Target::* side, const QString& name, const QString& spokenName);

    /// `id` is the token in use, once that is known. Nothing changes while the user is typing.
    void present(const Plan& plan, const QList<int>& likeliest, std::optional<int> id);
    /// It is as wide as its token, whatever the others in its list.
    QSize minimumSizeHint() const override { return {minimumWidth(), QComboBox::minimumSizeHint().height()}; }

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void choose(int index);
    void enter(const QString& typed);
    /// An empty name leaves the choice to the model.
    bool setName(const QString& name);

    Workspace& m_workspace;
    QString Target::* m_side;
    QList<int> m_listed;
    QString m_shown;
};

} // namespace lab
