// A slider whose drag is one undo step, and which Esc cancels.
#pragma once

#include <QSlider>

namespace lab {

class SceneDocument;

class DragSlider : public QSlider {
    Q_OBJECT

public:
    DragSlider(SceneDocument& document, const QString& name, const QString& spokenName);

    /// Follows the scene, except while it is held.
    void follow(int value);
    /// The same, and its range too.
    void follow(int least, int most, int value);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    SceneDocument& m_document;
    bool m_held = false;
};

} // namespace lab
