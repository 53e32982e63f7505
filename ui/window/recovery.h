// Keeps copies of a window's unsaved scene and lesson, and offers back what a crash left behind.
#pragma once

#include "ui/files/autosave.h"

namespace lab {

class MainWindow;

class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(MainWindow& window);

    /// Each piece of work that the user wants back gets a window: this one first, if it is `free`.
    void offer(bool free);
    /// Returns once the copies are on disk.
    bool flush() { return m_scene->flush() && m_lesson->flush(); }

private:
    void restore(const Orphan& orphan);

    MainWindow& m_window;
    Autosave* m_scene;
    Autosave* m_lesson;
};

} // namespace lab
