#include "core/files/scene_change.h"

namespace lab {
namespace {

QJsonObject keysOf(const Scene& scene)
{
    return parseJson(sceneText(scene)).raw().toObject();
}

/// With those too that a file leaves out, so that going back to a default shows as a change.
QJsonObject everyKeyOf(const Scene& scene)
{
    return laidOver(keysOf(scene),
                    {{"second_text", scene.secondText},
                     {"compared_text", scene.comparedText},
                     {"chat", scene.chat},
                     {"system", scene.system},
                     {"start_token", scene.startToken},
                     {"target", QJsonObject{{"token", scene.target.token}, {"versus", scene.target.versus}}}});
}

/// A click on an excluded cell, and a multiplier that goes back to 1, take an edit away. A change has to add one.
Edit undoing(const Edit& edit)
{
    const bool isPlain = !edit.pattern && !edit.block;
    if (!isPlain || (edit.at.stage != Stage::Mask && edit.at.stage != Stage::Scale))
        throw Error(tr("A task can’t take this edit away. Begin the step without it."));
    return {edit.at, edit.rows, edit.cols, edit.at.stage == Stage::Scale ? 1 : 1 - edit.value};
}

QList<Edit> editsBetween(const QList<Edit>& before, const QList<Edit>& after)
{
    QList<Edit> added = after;
    added.removeIf([&](const Edit& edit) { return before.contains(edit); });
    for (const Edit& old : before) {
        const auto takesItsPlace = [&](const Edit& edit) { return edit.replaces(old) || edit.resizes(old); };
        if (!after.contains(old) && std::ranges::none_of(added, takesItsPlace))
            added.prepend(undoing(old));
    }
    return added;
}

QJsonObject viewBetween(const Scene& before, const Scene& after)
{
    QJsonObject view = changedKeys(everyKeyOfView(after), everyKeyOfView(before));
    view.remove("reader");
    if (view.size() > 1)
        view.remove("selection");
    return view;
}

} // namespace

QJsonObject laidOver(QJsonObject scene, const QJsonObject& change)
{
    for (auto member = change.begin(); member != change.end(); ++member) {
        QJsonValue value = member.value();
        if (member.key() == "edits" && value.isArray()) {
            value = QJsonArray::fromVariantList(scene["edits"].toArray().toVariantList()
                                                + value.toArray().toVariantList());
        } else if (value.isObject()) {
            QVariantMap keys = scene[member.key()].toObject().toVariantMap();
            keys.insert(value.toObject().toVariantMap());
            value = QJsonObject::fromVariantMap(keys);
        }
        scene[member.key()] = value;
    }
    return scene;
}

Scene withChange(const Scene& scene, const QJsonObject& change)
{
    Scene changed = readScene(JsonValue(laidOver(keysOf(scene), change), "change"));
    const QList<Edit> added = changed.edits.mid(scene.edits.size());
    changed.edits = scene.edits;
    changed.edits.removeIf([&](const Edit& own) {
        return std::ranges::any_of(added, [&](const Edit& edit) { return edit.resizes(own); });
    });
    changed.edits += added;
    return changed;
}

QJsonObject changeBetween(const Scene& before, const Scene& after)
{
    if (before.model != after.model)
        throw Error(tr("A task can’t change the model. Give the next step another scene."));
    Scene added = after;
    added.revision = before.revision;
    added.edits = editsBetween(before.edits, after.edits);
    QJsonObject old = everyKeyOf(before);
    old.remove("edits");
    QJsonObject change = changedKeys(everyKeyOf(added), old);
    change.remove("view");
    const auto setUnlessEmpty = [&](const QString& key, const QJsonObject& keys) {
        change.remove(key);
        if (!keys.isEmpty())
            change[key] = keys;
    };
    Settings settings = after.settings;
    if (before.settings.keyHeads && !settings.keyHeads)
        settings.keyHeads = settings.heads;
    setUnlessEmpty("settings", changedKeys(toJson(settings), toJson(before.settings)));
    setUnlessEmpty("matrices", changedKeys(change.value("matrices").toObject(), old.value("matrices").toObject()));
    if (change.isEmpty())
        setUnlessEmpty("view", viewBetween(before, after));
    if (change.isEmpty())
        throw Error(tr("First make the change that the student is to make, in this step’s scene."));
    return change;
}

} // namespace lab
