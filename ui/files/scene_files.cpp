#include "ui/files/scene_files.h"

#include "core/editing/attention_file.h"
#include "core/files/link.h"
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "core/teaching/lesson_file.h"
#include "ui/files/given_dialog.h"
#include "ui/files/recent_files.h"
#include "ui/matrix/paste_actions.h"
#include "ui/widgets/dialogs.h"

#include <QInputDialog>
#include <QMenu>

namespace lab {

SceneFiles::SceneFiles(Workspace& workspace, ModelLoader& loader, QWidget* window)
    : QObject(window)
    , m_workspace(workspace)
    , m_loader(loader)
    , m_window(window)
    , m_saver(
          workspace.document,
          {{tr("Save the scene"), tr("Attention Lab scenes (*.attn)"), "attn"},
           tr("This scene has changes that aren’t saved. Save them?"),
           tr("The scene was not saved.")},
          [&workspace] { return std::bind_front(saveScene, workspace.sceneAsShown()); }, workspace.messages, window)
{
    connect(&m_workspace.view, &ViewState::changed, &m_saver.autosave(), &Autosave::schedule);
}

void SceneFiles::newClassroom()
{
    m_saver.askBeforeLosing([this] { m_workspace.document.open({prepare(openingScene())}); });
}

void SceneFiles::switchToGiven()
{
    m_loader.cancel();
    auto* dialog = new GivenDialog(m_window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_workspace.document.apply(tr("Change the model"), [&](const Plan& plan) {
            Change change{dialog->plan()};
            forModel(plan.scene, givenModel, change.notices);
            return change;
        });
        m_workspace.view.showPage(overviewPage);
    });
    openDialog(dialog);
}

void SceneFiles::askAndOpen()
{
    platform::open(m_window,
                   {tr("Open a scene, a lesson or saved attention"),
                    tr("Scenes, lessons and attention (*.attn *.lesson *.npy *.safetensors);;All files (*)")},
                   [this](const QString& path) { open(path); });
}

void SceneFiles::askForLink()
{
    auto* dialog = new QInputDialog(m_window);
    dialog->setWindowTitle(tr("Open a link"));
    dialog->setLabelText(tr("Paste the link to a scene or a lesson:"));
    dialog->setOption(QInputDialog::UsePlainTextEditForTextInput); // a line edit would cut a long one
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& link) {
        if (linkKindOf(link))
            open(link);
        else if (!link.trimmed().isEmpty())
            showWarning(m_window,
                        tr("This is no link to a scene or a lesson: it has neither “#scene=” nor “#lesson=”."));
    });
    openDialog(dialog);
}

void SceneFiles::open(const QString& path)
{
    if (isLessonPath(path)) {
        Q_EMIT lessonWanted(path);
        return;
    }
    if (isAttentionPath(path)) {
        openAttention(path);
        return;
    }
    const FileVersion file = path.startsWith(u':') ? FileVersion() : FileVersion::at(path);
    Scene scene;
    if (const QString cause = failureOf([&] { scene = loadScene(path); }); !cause.isEmpty()) {
        showWarning(m_window, tr("The scene was not opened.") + "\n\n" + cause);
        return;
    }
    m_loader.prepareThen(scene, sourceName(path), [this, file](const PlanPtr& plan) {
        m_saver.askBeforeLosing([=, this] {
            m_workspace.document.open({plan}, file);
            rememberFile(file.path);
        });
    });
}

/// The scene gets no file, so that saving it can't replace the array.
void SceneFiles::openAttention(const QString& path)
{
    m_loader.readThen([path] { return loadAttention(path); }, path,
                      [this](const PlanPtr& plan) {
                          m_saver.askBeforeLosing([=, this] {
                              m_workspace.document.open(
                                  {plan, {tr("The file has shares, but no tokens, so letters stand for them.")}});
                              m_workspace.messages.offer(
                                  {tr("Load the tokens…"), [this] { askForTokens(m_window, m_workspace); }});
                          });
                      });
}

void SceneFiles::fillExamples(QMenu& menu)
{
    // Lessons also start from others, each of which is one click from one of these.
    const QList<std::pair<QString, QString>> examples{
        {"three-positions-on-paper", tr("Scores 2, 1, 0, on paper")},
        {"c-excluded", tr("C excluded")},
        {"two-positions", tr("Practice: values (4, 0) and (0, 2)")},
        {"softmax-3-5-2", tr("Softmax of 3, 5, 2")},
        {},
        {"bank-of-the-river", tr("The bank of the river")},
        {"watch-the-man-code", tr("Watch the man code")},
        {"two-heads-trained", tr("Two trained heads and the block")},
        {},
        {"pretrained/name-copying", tr("GPT-2: the circuit that copies a name")},
        {"pretrained/induction", tr("GPT-2: an induction head on a repeated list")},
        {"pretrained/sentiment", tr("DistilBERT: the word that decides a review")}};
    for (const auto& [name, title] : examples) {
        if (name.isEmpty())
            menu.addSeparator();
        else
            menu.addAction(title, this, [this, path = ":/examples/" + name + ".attn"] { open(path); })
                ->setObjectName(name);
    }
}

} // namespace lab
