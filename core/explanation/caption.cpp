#include "core/explanation/caption.h"

#include "core/base/text.h"
#include "core/explanation/without_hidden.h"
#include "core/explanation/words.h"

namespace lab {
namespace {

constexpr qsizetype longestInCaption = 1000; // of a text, in characters: some ten lines

/// A figure travels alone, so it names the layer and the head even where the model has no other.
QString wholePlaceOf(const Plan& plan, const MatrixId& id)
{
    if (plan.scene.isGiven())
        return {};
    QStringList parts{placeName(plan, id)};
    if (id.scope() >= Scope::Layer && plan.architecture().layersOf(id.place.stack) == 1) {
        parts = {placeName(plan, {Stage::Input, id.place}), tr("layer %1").arg(0)};
        if (id.scope() == Scope::Head)
            parts << tr("head %1").arg(id.place.head);
    } else if (id.scope() == Scope::Head && plan.architecture().heads == 1) {
        parts << tr("head %1").arg(0);
    }
    parts.removeAll(QString());
    return parts.join(", ");
}

QString editsInWords(const Plan& plan, const HiddenCells& hidden)
{
    constexpr qsizetype mostTold = 8;
    const QList<Edit>& edits = plan.scene.edits;
    QStringList told;
    for (const Edit& edit : edits.first(std::min(edits.size(), mostTold))) {
        const QString what = describe(plan, edit, hidden);
        const QString place = placeName(plan, edit.at);
        told << (place.isEmpty() ? what : what + " (" + place + u')');
    }
    if (edits.size() > mostTold)
        told << tr("and %1 more").arg(edits.size() - mostTold);
    return told.isEmpty() ? tr("No edits.") : tr("Edits: %1.").arg(told.join("; "));
}

} // namespace

QString modelNameOf(const Scene& scene)
{
    return scene.isGiven() ? tr("given numbers") : scene.model.section(u'/', -1, -1, QString::SectionSkipEmpty);
}

QStringList settingsInWords(const Plan& plan, const HeadId& head)
{
    const Scene& scene = plan.scene;
    QStringList parts;
    if (head.stack != Stack::Main && !scene.secondText.isEmpty())
        parts << tr("queries from %1").arg(inQuotes(scene.secondText, longestInCaption));
    if (scene.chat)
        parts << tr("as a chat, after %1").arg(inQuotes(scene.system, longestInCaption));
    if (scene.startToken)
        parts << tr("after the start token");
    if (!scene.comparedText.isEmpty())
        parts << tr("compared with %1").arg(inQuotes(scene.comparedText, longestInCaption));
    if (plan.model->isDesigned())
        parts << tr("designed weights");
    if (scene.isClassroom()) {
        parts << (scene.settings.position == Positions::None         ? tr("positions off")
                      : scene.settings.position == Positions::Rotary ? tr("rotary positions")
                                                                     : tr("positions on"));
        if (!scene.matrices.empty())
            parts << tr("own starting values");
        else if (!scene.settings.usesTrainedWeights())
            parts << tr("seed %1").arg(scene.settings.seed);
        if (scene.settings.block)
            parts << tr("whole block");
    }
    if (scene.isClassroom() && scene.settings.keyHeads)
        parts << tr("%n key head(s)", nullptr, *scene.settings.keyHeads);
    if (plan.architecture().firstPosition > 0)
        parts << tr("from position %1").arg(plan.architecture().firstPosition);
    if (!scene.settings.divide)
        parts << tr("no ÷ √d");
    if (!scene.generated.isEmpty())
        parts << tr("%1 generated").arg(scene.generated.size());
    return parts;
}

QStringList captionOf(const Plan& plan, Arithmetic arithmetic, const MatrixId& id, const HiddenCells& hidden)
{
    const Scene& scene = plan.scene;
    QStringList parts{modelNameOf(scene), wholePlaceOf(plan, id)};
    if (!scene.text.isEmpty())
        parts << inQuotes(scene.text, longestInCaption);
    parts += settingsInWords(plan, id.place);
    if (!scene.isGiven() && !scene.isClassroom() && !scene.matrices.empty())
        parts << tr("own starting values");
    if (arithmetic.paper)
        parts << tr("on paper, to %1 decimals").arg(arithmetic.decimals);
    parts.removeAll(QString());
    return {withVisibleControls(parts.join(" · ")), withVisibleControls(editsInWords(plan, hidden))};
}

QString withVisibleControls(QString text)
{
    constexpr char16_t pictures = 0x2400;
    for (QChar& letter : text) {
        if (letter.unicode() < u' ')
            letter = QChar(pictures + letter.unicode());
        else if (letter.category() == QChar::Other_Control || letter.isNonCharacter())
            letter = u'␦';
    }
    return text;
}

} // namespace lab
