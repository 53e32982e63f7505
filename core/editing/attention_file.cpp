#include "core/editing/attention_file.h"

#include "core/base/error.h"
#include "core/models/given.h"
#include <QFileInfo>

namespace lab {

bool isAttentionPath(const QString& path)
{
    return QStringList{"npy", "safetensors"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

Scene loadAttention(const QString& path)
{
    Scene scene{.model = givenModel, .text = QFileInfo(path).completeBaseName()};
    supplyShares(scene, loadTables(path));
    return scene;
}

void supplyShares(Scene& scene, TableStack stack)
{
    std::erase_if(scene.matrices, [](const auto& entry) { return entry.first.stage == Stage::Shares; });
    for (int index = 0; index < std::ssize(stack.tables); ++index)
        scene.matrices[HeadId{Stack::Main, index / stack.heads, index % stack.heads}[Stage::Shares]]
            = std::make_shared<const Table>(std::move(stack.tables[index].numbers));
    if (stack.tables.size() > 1 && scene.view.page == overviewPage)
        scene.view.page = "heads";
}

void supplyLabels(Scene& scene, const QStringList& labels)
{
    if (!scene.isGiven())
        throw Error(tr("Only given numbers take labels. This model has its own tokens."));
    Scene bare = scene;
    bare.rowLabels = bare.colLabels = {};
    makeGiven(bare); // which says what is missing
    const auto [cols, rows] = labelsOfGiven(bare);
    const bool withRows = rows.size() != cols.size() && labels.size() == cols.size() + rows.size();
    if (labels.size() != cols.size() && !withRows)
        throw Error(tr("There (is|are) %n label(s), one a line, but the shares are %1.", nullptr, labels.size())
                        .arg(shapeText(rows.size(), cols.size())));
    scene.colLabels = labels.first(cols.size());
    if (withRows || rows.size() == cols.size())
        scene.rowLabels = labels.sliced(cols.size());
}

} // namespace lab
