// A popup with the classroom model's settings, or the sizes of given numbers. The views follow each change.
#pragma once

#include "ui/document/scene_document.h"

#include <QFrame>

class QFormLayout;
class QSpinBox;

namespace lab {

class SettingsPanel : public QFrame {
    Q_OBJECT

public:
    SettingsPanel(SceneDocument& document, QWidget* parent);

private:
    void addClassroom();
    void addGiven();
    void follow(const QWidget* control, const std::function<void()>& show);
    QSpinBox* addNumber(const QString& label, const QString& name, int least, int most,
                        const std::function<int()>& read, const std::function<void(int)>& write);
    void addChoice(const QString& label, const QString& name, const QStringList& items,
                   const std::function<int()>& read, const std::function<void(int)>& write);

    SceneDocument& m_document;
    QFormLayout* m_form;
};

} // namespace lab
