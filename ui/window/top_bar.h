// The bar above the page: the model, the text, undo, the pages' tabs and the head in view.
#pragma once

#include "ui/document/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_box.h"
#include "ui/window/page_tabs.h"
#include "ui/window/undo_actions.h"

class QMenu;

namespace lab {

class TopBar : public QWidget {
    Q_OBJECT

public:
    TopBar(Workspace& workspace, UndoActions& history, QMenu* models, QMenu* lessons);

    void focusText();
    QAction& settingsAction() const { return *m_settings; }

Q_SIGNALS:
    void shareWanted();
    void presentWanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void refreshSecondText();
    void fitTabs();
    void type();
    void toggleSecondText();
    void openSettings();

    Workspace& m_workspace;
    QPushButton* m_model;
    QPushButton* m_chat;
    TextBox* m_text;
    TextBox* m_secondText; ///< in a chat, the system turn
    QAction* m_settings;
    PageTabs* m_tabs;
    QLabel* m_summary;
    QLabel* m_generated;
    QAction* m_second;
    QLabel* m_firstRole;
    QLabel* m_secondRole;

    QWidget* m_picker;
    bool m_secondWanted = false; ///< the field is shown although it is still empty
    PlanPtr m_shown; ///< whose text is in the field; text that was refused stays there until the scene changes
    bool m_typing = false;
};

} // namespace lab
