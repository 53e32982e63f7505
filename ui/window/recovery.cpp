#include "ui/window/recovery.h"

#include "core/files/scene_file.h"
#include "core/teaching/lesson_file.h"
#include "ui/files/model_loader.h"
#include "ui/files/scene_files.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/teaching.h"
#include "ui/widgets/controls.h"
#include "ui/window/main_window.h"

#include <QDateTime>
#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

namespace lab {
namespace {

Autosave::Work workIn(const Document& document)
{
    if (!document.sharedPlan() || !document.isModified())
        return {};
    return {document.path(), [scene = document.sceneAsShown()](const QString& path) { saveScene(scene, path); }};
}

Autosave::Work workIn(const LessonEditor& editor)
{
    if (!editor.isModified())
        return {};
    return {editor.path(), [draft = editor.draft()](const QString& path) { saveLesson(draft, path); }};
}

} // namespace

Recovery::Recovery(MainWindow& window)
    : QObject(&window)
    , m_window(window)
    , m_scene(new Autosave(
          "attn", [&window] { return workIn(window.document()); }, this))
    , m_lesson(new Autosave("lesson", [&window] { return workIn(window.teaching().editor()); }, this))
{
    connect(&window.document(), &Document::changed, m_scene, &Autosave::schedule);
    connect(&window.teaching().editor(), &LessonEditor::draftChanged, m_lesson, &Autosave::schedule);
    for (const Autosave* autosave : {m_scene, m_lesson}) {
        connect(autosave, &Autosave::failed, this, [&window](const QString& cause) {
            window.document().refuse(tr("No copy is kept against a crash, so save soon. %1").arg(cause));
        });
    }
}

void Recovery::offer(bool free)
{
    const QList<Orphan> orphans = findOrphans();
    if (orphans.isEmpty())
        return;
    QStringList names;
    for (const Orphan& orphan : orphans) {
        const QString untitled = isLessonPath(orphan.copy) ? tr("An untitled lesson") : tr("An untitled scene");
        names << (orphan.origin.isEmpty() ? untitled : QFileInfo(orphan.origin).fileName()) + ", "
                + QLocale().toString(QFileInfo(orphan.copy).lastModified(), QLocale::ShortFormat);
    }
    QMessageBox box(QMessageBox::Question, tr("Unsaved work"),
                    tr("Attention Lab stopped before this work was saved. Bring it back?") + "\n\n" + names.join(u'\n'),
                    QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Yes);
    box.button(QMessageBox::Yes)->setText(tr("Bring it back"));
    box.button(QMessageBox::Cancel)->setText(tr("Ask next time"));
    const int answer = box.exec();
    for (const Orphan& orphan : orphans) {
        if (answer == QMessageBox::Discard)
            orphan.discard();
        else if (answer == QMessageBox::Yes)
            (std::exchange(free, false) ? m_window : MainWindow::openAnother()).recovery().restore(orphan);
    }
}

/// The orphan goes only once this window has a copy of its own.
void Recovery::restore(const Orphan& orphan)
{
    const QString cause = failureOf([&] {
        if (isLessonPath(orphan.copy)) {
            if (m_window.teaching().editor().edit(loadLesson(orphan.copy), orphan.origin, true) && m_lesson->flush())
                orphan.discard();
            return;
        }
        m_window.loader().prepareThen(loadScene(orphan.copy), orphan.copy, [this, orphan](const PlanPtr& plan) {
            if (!m_window.files().mayDiscard()) // work may have begun while the model was on its way
                return;
            m_window.document().open({plan}, orphan.origin, Document::Unsaved);
            if (m_scene->flush())
                orphan.discard();
        });
    });
    if (!cause.isEmpty())
        showWarning(&m_window, tr("This work can’t be brought back. Its copy is left where it is.") + "\n\n" + cause);
}

} // namespace lab
