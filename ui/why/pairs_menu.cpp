#include "ui/why/pairs_menu.h"

#include "core/analysis/pairs.h"
#include "core/base/error.h"
#include "ui/platform/platform.h"

#include <QMenu>

namespace lab {
namespace {

QList<TextPair> pairsIn(const QMimeData* copied)
{
    if (const QString path = copied ? copied->urls().value(0).toLocalFile() : QString(); !path.isEmpty())
        return loadPairs(path);
    return within(tr("The copied text"), [&] { return parsePairs(copied ? copied->text() : QString()); });
}

} // namespace

void setPairs(Workspace& workspace, const QString& label, const std::function<QList<TextPair>()>& pairs)
{
    workspace.document.apply(label, [&](const Plan& plan) {
        Scene scene = plan.scene;
        scene.pairs = pairs();
        return withScene(plan, scene);
    });
}

QMenu* makePairsMenu(Workspace& workspace, QWidget* parent)
{
    auto* menu = new QMenu(parent);
    menu->addAction(tr("A table with the columns text, compared_text, token and versus:"))->setEnabled(false);
    menu->addAction(tr("&Paste it"), parent,
                    [&workspace, parent] {
                        platform::paste(parent, [&workspace](const QMimeData* copied) {
                            setPairs(workspace, tr("Paste pairs"), [&] { return pairsIn(copied); });
                        });
                    })
        ->setObjectName("pastePairs");
    menu->addAction(tr("&Open it…"), parent,
                    [&workspace, parent] {
                        platform::open(parent->window(),
                                       {tr("Open a table of pairs"), tr("Tables (*.csv *.tsv *.txt);;All files (*)")},
                                       [&workspace](const QString& path) {
                                           setPairs(workspace, tr("Open pairs"), [&] { return loadPairs(path); });
                                       });
                    })
        ->setObjectName("openPairs");
    QAction* remove = menu->addAction(tr("&Remove the pairs"), parent, [&workspace] {
        setPairs(workspace, tr("Remove the pairs"), [] { return QList<TextPair>(); });
    });
    remove->setObjectName("removePairs");
    QObject::connect(menu, &QMenu::aboutToShow, remove,
                     [&workspace, remove] { remove->setEnabled(!workspace.document.plan().scene.pairs.isEmpty()); });
    return menu;
}

} // namespace lab
