#include "ui/files/model_loader.h"

#include "core/base/error.h"
#include "core/checkpoints/checkpoint.h"
#include "core/checkpoints/known_models.h"
#include "core/hub/download.h"
#include "core/hub/model_files.h"
#include "core/models/prepare.h"
#include "ui/platform/platform.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"

#include <QInputDialog>
#include <QMenu>
#include <QProgressDialog>
#include <QWidgetAction>

namespace lab {
namespace {

/// As far as that is known without asking the hub.
std::optional<qint64> bytesOf(const QString& model)
{
    if (const qint64 bytes = platform::facts().siteModels.value(model))
        return bytes;
    const QList<KnownModel> known = knownModels();
    const auto found = std::ranges::find(known, model, &KnownModel::name);
    return found == known.end() ? std::nullopt : std::optional(found->megabytes * 1'000'000LL);
}

bool isOnSite(const Scene& scene)
{
    return platform::facts().siteModels.contains(scene.model);
}

/// A styled menu leaves out the text of Qt's own sections.
void addHeading(QMenu& menu, const QString& text)
{
    auto* heading = new QWidgetAction(&menu);
    heading->setDefaultWidget(makeLabel(text, "menuHeading"));
    heading->setEnabled(false);
    menu.addAction(heading);
}

} // namespace

ModelLoader::ModelLoader(Workspace& workspace, QWidget* window)
    : QObject(window)
    , m_workspace(workspace)
    , m_window(window)
    , m_opening(new SideJob(workspace.results, this))
{
    connect(&workspace.document, &Document::replaced, this, &ModelLoader::cancel);
    connect(&workspace.document, &Document::changed, this, [this] { ++m_changes; });
    connect(&workspace, &Workspace::downloadWanted, this,
            [this](const QString& model) { downloadThen({{.model = model}}, [] {}); });
}

void ModelLoader::downloadThen(const QList<Scene>& scenes, const std::function<void()>& next)
{
    if (scenes.isEmpty()) {
        next();
        return;
    }
    QStringList names;
    for (const Scene& scene : scenes) {
        const std::optional<qint64> bytes = bytesOf(scene.model);
        names << scene.model + (bytes ? tr(" (%1 MB)").arg(hub::megabytes(*bytes)) : QString());
    }
    const QString source = std::ranges::all_of(scenes, isOnSite) ? tr("this site") : tr("Hugging Face");
    const QString question = names.size() == 1
        ? tr("%1 is not on this computer yet. Download it from %2?").arg(names.first(), source)
        : tr("These models are not on this computer yet. Download them from %1?").arg(source) + "\n\n"
            + names.join(u'\n');
    const auto arrive = [this, next, before = m_changes] {
        if (m_changes == before)
            next();
        else
            m_workspace.messages.tell(
                tr("The download is done. You have worked on meanwhile, so nothing was switched or opened."));
    };
    const auto done = [this, arrive] {
        Q_EMIT m_workspace.downloaded();
        whenNoDialog(*m_window, this, arrive);
    };
    if (m_question && m_question->isVisible()) // a tab takes a new link even while it asks
        m_question->reject();
    m_question = ask(
        m_window, tr("Download a model"), question,
        {{QMessageBox::Yes, [=, this] { download(scenes, bytesOf(scenes.first().model), done); }}, {QMessageBox::No}});
}

void ModelLoader::download(const QList<Scene>& scenes, std::optional<qint64> agreedBytes,
                           const std::function<void()>& done)
{
    constexpr int steps = 1000;
    const Scene& scene = scenes.first();
    auto* progress = new QProgressDialog(m_window);
    progress->setWindowTitle(tr("Downloading"));
    progress->setLabel(makeLabel(tr("Connecting…")));
    progress->setRange(0, steps + 1); // it closes when the download says so
    progress->setMinimumWidth(px(420));
    letOutlastTheWork(*progress);
    progress->show();
    delete std::exchange(m_progress, progress); // of a download that this one takes the place of

    constexpr qint64 leeway = 20'000'000; // a known size is that of the weights alone
    const auto* running = new Download(scene.model, isOnSite(scene) ? QString() : scene.revision, progress,
                                       platform::modelSource(), agreedBytes.value_or(0) + leeway);
    const auto end = [this, progress] {
        m_progress.clear();
        progress->hide();
        progress->deleteLater();
    };
    connect(progress, &QProgressDialog::canceled, this, end);
    connect(running, &Download::progressed, progress,
            [progress, model = scene.model](const QString& what, double fraction) {
                progress->setLabelText(model + u'\n' + what);
                progress->setValue(qRound(fraction * steps));
            });
    connect(running, &Download::failed, this, [this, end](const QString& cause) {
        end();
        showWarning(m_window, cause);
    });
    connect(running, &Download::exceeded, this, [=, this](qint64 bytes) {
        end();
        ask(m_window, tr("Download a model"),
            tr("%1 is %2 MB. Go on?").arg(scenes.first().model, hub::megabytes(bytes)),
            {{QMessageBox::Yes, [=, this] { download(scenes, bytes, done); }}, {QMessageBox::No}});
    });
    connect(running, &Download::finished, this, [=, this](const QString&, const QString& notice) {
        end();
        if (!notice.isEmpty())
            showWarning(m_window, notice);
        if (scenes.size() > 1)
            download(scenes.mid(1), bytesOf(scenes[1].model), done);
        else
            done();
    });
}

void ModelLoader::cancel()
{
    ++m_request;
    m_opening->cancel();
}

void ModelLoader::prepareThen(const Scene& scene, const QString& place, const std::function<void(const PlanPtr&)>& use)
{
    cancel();
    const auto open = [=, this, request = m_request] {
        if (request == m_request)
            readThen([scene] { return scene; }, place, use);
    };
    bool missing = false;
    if (const QString failure = failureOf([&] { missing = needsDownload(scene); }); !failure.isEmpty())
        showWarning(m_window, failure);
    else if (missing)
        downloadThen({scene}, open);
    else
        open();
}

void ModelLoader::readThen(const std::function<Scene()>& read, const QString& place,
                           const std::function<void(const PlanPtr&)>& use)
{
    cancel();
    const auto arrive = [this, use, request = m_request](const PlanPtr& plan) {
        whenNoDialog(*m_window, this, [=, this] {
            if (request == m_request)
                use(plan);
        });
    };
    m_opening->run(
        [=, pages = m_workspace.view.pages()](const Job&) {
            const auto work = [&, scene = read()] {
                const PlanPtr plan = prepare(scene);
                checkPage(pages, scene);
                checkView(*plan);
                return plan;
            };
            return [arrive, plan = place.isEmpty() ? work() : within(place, work)] { arrive(plan); };
        },
        [this](const QString& cause) { showWarning(m_window, cause); });
}

void ModelLoader::switchTo(const QString& model, const std::optional<QString>& text)
{
    // The text is carried over only once the model is open, since it may have been typed on meanwhile.
    prepareThen({.model = model, .text = {}}, {}, [this, model, text](const PlanPtr& opened) {
        m_workspace.document.apply(tr("Change the model"), [&](const Plan& plan) {
            QStringList notices;
            Scene scene = forModel(plan.scene, model, notices);
            scene.text = text.value_or(scene.text);
            const Change change{prepare(scene, opened.get()), notices};
            return model == plan.scene.model ? change : withChatIfItCan(change);
        });
    });
}

void ModelLoader::fillMenu(QMenu& menu)
{
    QString group;
    for (const KnownModel& model : knownModels()) {
        if (std::exchange(group, model.group) != model.group)
            addHeading(menu, model.group);
        const QString text = tr("%1: %2").arg(model.name.section(u'/', -1), model.description);
        QAction* action = menu.addAction(text, this, [this, name = model.name] { switchTo(name); });
        action->setObjectName(model.name);
        action->setData(model.name);
        connect(&menu, &QMenu::aboutToShow, action, [action, text, model] {
            const bool missing = needsDownload({.model = model.name});
            action->setText(text + u'\t' + (missing ? tr("%1 MB to download").arg(model.megabytes) : tr("downloaded")));
        });
    }
    QAction* end = menu.addSeparator();
    connect(&menu, &QMenu::aboutToShow, this, [this, &menu, end] {
        const platform::Facts facts = platform::facts();
        for (const QString& model : facts.siteModels.keys() + facts.modelFolders) {
            if (menu.findChild<QAction*>(model))
                continue;
            auto* action = new QAction(menuText(model.section(u'/', -1)), &menu);
            action->setObjectName(model);
            action->setData(model);
            connect(action, &QAction::triggered, this, [this, model] { switchTo(model); });
            menu.insertAction(end, action);
        }
        for (QAction* action : menu.actions()) {
            const bool current = action->data() == m_workspace.document.plan().scene.model;
            action->setCheckable(current);
            action->setChecked(current);
        }
    });
    menu.addAction(tr("Another model, by name…"), this, &ModelLoader::askForName);
    menu.addAction(tr("A model’s folder…"), this, [this] {
        platform::openFolder(m_window, tr("A model’s folder"), [this](const QString& folder) { switchTo(folder); });
    });
}

void ModelLoader::askForName()
{
    auto* dialog = new QInputDialog(m_window);
    dialog->setWindowTitle(tr("Another model"));
    dialog->setLabelText(tr("The Hugging Face name of a model of one of these families:") + u'\n'
                         + hub::listOfModelTypes().join(", "));
    dialog->findChild<QLabel*>()->setWordWrap(true);
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& name) {
        if (!name.trimmed().isEmpty())
            switchTo(name.trimmed());
    });
    openDialog(dialog);
}

} // namespace lab
