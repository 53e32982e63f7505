#include "ui/files/model_loader.h"

#include "core/base/error.h"
#include "core/checkpoints/checkpoint.h"
#include "core/checkpoints/known_models.h"
#include "core/hub/download.h"
#include "core/hub/model_files.h"
#include "core/models/prepare.h"
#include "ui/files/prompts.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QInputDialog>
#include <QMenu>
#include <QMessageBox>
#include <QProgressDialog>

namespace lab {

ModelLoader::ModelLoader(Document& document, QWidget* window)
    : QObject(window)
    , m_document(document)
    , m_window(window)
    , m_opening(new SideJob(document, this))
    , m_download(new SideJob(document, this))
{
    connect(&document, &Document::downloadWanted, this,
            [this](const QString& model) { downloadThen({{.model = model}}, [] {}); });
}

void ModelLoader::downloadThen(const QList<Scene>& scenes, const std::function<void()>& next)
{
    if (scenes.isEmpty()) {
        next();
        return;
    }
    const QList<KnownModel> known = knownModels();
    QStringList names;
    for (const Scene& scene : scenes) {
        const auto found = std::ranges::find(known, scene.model, &KnownModel::name);
        names << scene.model + (found == known.end() ? QString() : tr(" (%1 MB)").arg(found->megabytes));
    }
    const QString question = names.size() == 1
        ? tr("%1 is not on this computer yet. Download it from Hugging Face?").arg(names.first())
        : tr("These models are not on this computer yet. Download them from Hugging Face?") + "\n\n"
            + names.join(u'\n');
    if (QMessageBox::question(m_window, tr("Download a model"), question) != QMessageBox::Yes)
        return;

    constexpr int steps = 1000;
    auto* progress = new QProgressDialog(m_window);
    progress->setWindowTitle(tr("Downloading"));
    progress->setLabel(makeLabel(tr("Connecting…")));
    progress->setRange(0, steps + 1); // it closes when the work says so
    progress->setMinimumWidth(px(420));
    progress->show();
    connect(m_download, &SideJob::progressed, progress, [progress](const QString& what, double fraction) {
        progress->setLabelText(what);
        progress->setValue(qRound(fraction * steps));
    });
    connect(progress, &QProgressDialog::canceled, this, [this, progress] {
        m_download->cancel();
        progress->deleteLater();
    });
    delete std::exchange(m_progress, progress); // of a download that this one takes the place of
    m_download->run(
        [=, this](const Job& job) {
            for (const Scene& scene : scenes) {
                const auto named
                    = [&](const QString& what, double fraction) { job.report(scene.model + u'\n' + what, fraction); };
                downloadModel(scene.model, scene.revision, {job.stop, named});
            }
            return [=, this] {
                delete m_progress;
                Q_EMIT m_document.downloaded();
                next();
            };
        },
        [this](const QString& cause) {
            delete m_progress;
            showWarning(m_window, cause);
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
        if (request != m_request)
            return;
        m_opening->run(
            [=](const Job&) {
                const auto work = [&] {
                    const PlanPtr plan = prepare(scene);
                    checkView(*plan);
                    return plan;
                };
                return [use, plan = place.isEmpty() ? work() : within(place, work)] { use(plan); };
            },
            [this](const QString& cause) { showWarning(m_window, cause); });
    };
    bool missing = false;
    if (const QString failure = failureOf([&] { missing = needsDownload(scene); }); !failure.isEmpty())
        showWarning(m_window, failure);
    else if (missing)
        downloadThen({scene}, open);
    else
        open();
}

void ModelLoader::switchTo(const QString& model)
{
    // The text is carried over only once the model is open, since it may have been typed on meanwhile.
    prepareThen({.model = model, .text = {}}, {}, [this, model](const PlanPtr& opened) {
        m_document.apply(tr("Change the model"), [&](const Plan& plan) {
            QStringList notices;
            const Scene scene = forModel(plan.scene, model, notices);
            return Change{prepare(scene, opened.get()), notices};
        });
    });
}

void ModelLoader::fillMenu(QMenu& menu)
{
    for (const KnownModel& model : knownModels()) {
        const QString text = tr("%1: %2").arg(model.name.section(u'/', -1), model.description);
        QAction* action = menu.addAction(text, this, [this, name = model.name] { switchTo(name); });
        action->setObjectName(model.name);
        action->setData(model.name);
        connect(&menu, &QMenu::aboutToShow, action, [action, text, model] {
            const bool missing = needsDownload({.model = model.name});
            action->setText(missing ? text + u'\t' + tr("%1 MB to download").arg(model.megabytes) : text);
        });
    }
    connect(&menu, &QMenu::aboutToShow, this, [this, &menu] {
        for (QAction* action : menu.actions()) {
            const bool current = action->data() == m_document.plan().scene.model;
            action->setCheckable(current);
            action->setChecked(current);
        }
    });
    menu.addSeparator();
    menu.addAction(tr("Another model, by name…"), this, [this] {
        const QString name = QInputDialog::getText(m_window, tr("Another model"),
                                                   tr("The Hugging Face name of a model of one of these families:")
                                                       + u'\n' + hub::listOfModelTypes().join(", "));
        if (!name.trimmed().isEmpty())
            switchTo(name.trimmed());
    });
    menu.addAction(tr("A model’s folder…"), this, [this] {
        if (const QString folder = askForFolder(m_window, tr("A model’s folder")); !folder.isEmpty())
            switchTo(folder);
    });
}

} // namespace lab
