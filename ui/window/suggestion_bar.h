// Sentences to try, under the Sentence page. They lead from the classroom model to Word meanings, and on to a real one.
#pragma once

#include "ui/files/model_loader.h"

#include <QWidget>

class QPushButton;

namespace lab {

class SuggestionBar : public QWidget {
    Q_OBJECT

public:
    SuggestionBar(Workspace& workspace, ModelLoader& loader);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Suggestion {
        QString model;
        QString text;
        QString label; ///< empty: the text
    };

    static QList<Suggestion> suggestionsFor(const Plan& plan);
    void refresh();
    void take(const Suggestion& suggestion);

    Workspace& m_workspace;
    ModelLoader& m_loader;
    QList<Suggestion> m_suggestions;
    QList<QPushButton*> m_buttons;
};

} // namespace lab
