#include "ui/files/scene_files.h"

#include "core/base/error.h"
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "core/teaching/lesson_file.h"
#include "ui/files/given_dialog.h"
#include "ui/files/prompts.h"
#include "ui/files/recent_files.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>

namespace lab {
namespace {

/// A number that is still being typed counts, as it does when its field loses the focus.
void finishTyping()
{
    if (auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget())) {
        field->clearFocus();
        if (field->isVisible())
            field->setFocus();
    }
}

} // namespace

SceneFiles::SceneFiles(Document& document, ModelLoader& loader, QWidget* window)
    : QObject(window)
    , m_document(document)
    , m_loader(loader)
    , m_window(window)
{
}

void SceneFiles::newClassroom()
{
    if (mayDiscard())
        m_document.open({prepare({})});
}

void SceneFiles::askForGiven(const std::function<void(const PlanPtr&)>& use)
{
    auto* dialog = new GivenDialog(m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [dialog, use] { use(dialog->plan()); });
    dialog->open();
}

void SceneFiles::newGiven()
{
    if (mayDiscard())
        askForGiven([this](const PlanPtr& plan) { m_document.open({plan}, {}, Document::Unsaved); });
}

void SceneFiles::switchToGiven()
{
    m_loader.cancel();
    askForGiven([this](const PlanPtr& given) {
        m_document.apply(tr("Change the model"), [&](const Plan& plan) {
            Change change{given};
            forModel(plan.scene, givenModel, change.notices);
            return change;
        });
        m_document.changeView([](View& view) { view.page = Page::Overview; });
    });
}

void SceneFiles::askAndOpen()
{
    const QString path = askWhatToOpen(m_window, tr("Open a scene or a lesson"),
                                       tr("Scenes and lessons (*.attn *.lesson);;All files (*)"));
    if (!path.isEmpty())
        open(path);
}

void SceneFiles::open(const QString& path)
{
    if (isLessonPath(path)) {
        Q_EMIT lessonWanted(path);
        return;
    }
    try {
        m_loader.prepareThen(loadScene(path), path, [this, path](const PlanPtr& plan) {
            if (!mayDiscard())
                return;
            m_document.open({plan}, path.startsWith(u':') ? QString() : path);
            rememberFile(path);
        });
    } catch (const Error& error) {
        complain(tr("The scene was not opened."), error.message());
    }
}

bool SceneFiles::save()
{
    return m_document.path().isEmpty() ? saveAs() : saveTo(m_document.path());
}

bool SceneFiles::saveAs()
{
    const QString path = askWhereToSave(m_window, tr("Save the scene"), m_document.path(),
                                        tr("Attention Lab scenes (*.attn)"), "attn");
    return !path.isEmpty() && saveTo(path);
}

bool SceneFiles::saveTo(const QString& path)
{
    finishTyping();
    try {
        m_document.save(path);
        rememberFile(path);
        return true;
    } catch (const Error& error) {
        complain(tr("The scene was not saved. Your work is still here, and any earlier file is unchanged."),
                 error.message());
        return false;
    }
}

bool SceneFiles::mayDiscard()
{
    m_loader.cancel();
    finishTyping();
    return !m_document.isModified()
        || askAboutUnsaved(m_window, tr("This scene has changes that aren’t saved. Save them?"),
                           [this] { return save(); });
}

void SceneFiles::complain(const QString& what, const QString& cause)
{
    showWarning(m_window, what + "\n\n" + cause);
}

void SceneFiles::fillExamples(QMenu& menu)
{
    const QList<std::pair<QString, QString>> examples{{"three-positions-on-paper", tr("Scores 2, 1, 0, on paper")},
                                                      {"three-positions", tr("Scores 2, 1, 0, exact")},
                                                      {"c-excluded", tr("C excluded")},
                                                      {"scale-10", tr("Scores multiplied by 10")},
                                                      {"all-scores-0", tr("All scores 0")},
                                                      {"all-excluded", tr("Everything excluded")},
                                                      {"two-positions", tr("Practice: values (4, 0) and (0, 2)")},
                                                      {"second-excluded", tr("Practice, with the second excluded")},
                                                      {"softmax-3-5-2", tr("Softmax of 3, 5, 2")},
                                                      {},
                                                      {"watch-the-man-code", tr("Watch the man code")},
                                                      {"positions-off", tr("Positions off")},
                                                      {"causal", tr("A causal mask")},
                                                      {"random-start", tr("The random start, before training")},
                                                      {"two-heads", tr("Two heads, concat and Wo")},
                                                      {"two-heads-trained", tr("Two trained heads and the block")}};
    for (const auto& [name, title] : examples) {
        if (name.isEmpty())
            menu.addSeparator();
        else
            menu.addAction(title, this, [this, path = ":/examples/" + name + ".attn"] { open(path); })
                ->setObjectName(name);
    }
}

} // namespace lab
