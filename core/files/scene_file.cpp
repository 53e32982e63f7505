#include "core/files/scene_file.h"

#include "core/files/link.h"
#include "core/scene/model_folder.h"

#include <QDir>

namespace lab {

Scene parseScene(const QByteArray& bytes)
{
    return readWholeScene(parseJson(bytes));
}

Scene loadScene(const QString& path)
{
    if (!linkKindOf(path))
        return foundFrom(within(path, [&] { return readWholeScene(readJsonFile(path)); }), path);
    return within(sourceName(path), [&] {
        Scene scene = readWholeScene(jsonInLink(path));
        checkFitsInLink(scene);
        return scene;
    });
}

Scene foundFrom(Scene scene, const QString& path)
{
    scene.model = resolvedModel(scene.model, QFileInfo(path).path());
    if (scene.pinned)
        scene.pinned = std::make_shared<const Scene>(foundFrom(*scene.pinned, path));
    return scene;
}

Scene keptIn(Scene scene, const QString& path)
{
    const QString relative = QFileInfo(path).absoluteDir().relativeFilePath(scene.model);
    if (isFolder(scene.model) && !relative.startsWith("../../"))
        scene.model = isFolder(relative) ? relative : "./" + relative;
    if (scene.pinned)
        scene.pinned = std::make_shared<const Scene>(keptIn(*scene.pinned, path));
    return scene;
}

QString resolvedModel(const QString& model, const QString& base)
{
    return isFolder(model) ? QDir::cleanPath(QDir(base).absoluteFilePath(model)) : model;
}

void saveScene(const Scene& scene, const QString& path)
{
    within(path, [&] { writeJsonFile(path, sceneText(keptIn(scene, path))); });
}

} // namespace lab
