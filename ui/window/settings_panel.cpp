#include "ui/window/settings_panel.h"

#include "core/base/limits.h"
#include "core/editing/given_shape.h"
#include "ui/pages/parts.h"
#include "ui/widgets/controls.h"

#include <QFormLayout>
#include <QSpinBox>

#include <numeric>

namespace lab {

SettingsPanel::SettingsPanel(SceneDocument& document, QWidget* parent)
    : QFrame(parent, Qt::Popup)
    , m_document(document)
    , m_form(new QFormLayout(this))
{
    setObjectName("popup");
    setAttribute(Qt::WA_DeleteOnClose);
    m_form->setContentsMargins(16, 14, 16, 14);
    m_form->setHorizontalSpacing(16);
    if (document.plan().scene.isGiven())
        addGiven();
    else
        addClassroom();

    // What a setting costs is said where it is changed.
    QLabel* message = makeLabel({}, "notice", true);
    message->hide();
    m_form->addRow(message);
    connect(&document.messages(), &Messages::changed, this, [this, message] {
        const bool refused = !m_document.messages().refusal().isEmpty();
        message->setText(refused ? m_document.messages().refusal() : m_document.messages().notices().join(u'\n'));
        setRole(message, refused ? "error" : "notice");
        message->setVisible(!message->text().isEmpty());
        resize(width(), m_form->hasHeightForWidth() ? m_form->heightForWidth(width()) : sizeHint().height());
    });
    focusNextChild();
}

/// A control shows the scene's value again after a change, and after a refusal.
void SettingsPanel::follow(const QWidget* control, const std::function<void()>& show)
{
    connect(&m_document, &Document::changed, control, show);
    connect(&m_document.messages(), &Messages::changed, control, show);
}

QSpinBox* SettingsPanel::addNumber(const QString& label, const QString& name, int least, int most,
                                   const std::function<int()>& read, const std::function<void(int)>& write)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setValue(read());
    box->setKeyboardTracking(false);
    ignoreWheel(box);
    m_form->addRow(label, box);
    connect(box, &QSpinBox::valueChanged, this, write);
    follow(box, [box, read] {
        const QSignalBlocker quiet(box);
        if (box->value() != read())
            box->setValue(read());
    });
    return box;
}

void SettingsPanel::addChoice(const QString& label, const QString& name, const QStringList& items,
                              const std::function<int()>& read, const std::function<void(int)>& write)
{
    QComboBox* combo = makeCombo(name, label, items);
    combo->setCurrentIndex(read());
    m_form->addRow(label, combo);
    connect(combo, &QComboBox::activated, this, write);
    follow(combo, [combo, read] { combo->setCurrentIndex(read()); });
}

void SettingsPanel::addClassroom()
{
    const auto settings = [this]() -> const Settings& { return m_document.plan().scene.settings; };
    const auto addSize = [&](const QString& label, const QString& name, int Settings::* size) {
        // The range is wider than the limit, so that a number past it is refused aloud.
        addNumber(
            label, name, 1, 10 * limits::classroomWidth, [=] { return settings().*size; },
            [this, size](int value) {
                m_document.changeSettings([&](Settings& changed) {
                    changed.*size = value;
                    if (changed.keyHeads) // as many of them as still divide the heads
                        changed.setKeyHeads(std::gcd(*changed.keyHeads, changed.heads));
                    if (changed.weights == StartingWeights::Trained)
                        changed.weights.reset();
                });
            });
    };
    addSize(tr("&Embedding size"), "embeddingSize", &Settings::embeddingSize);
    addSize(tr("Head si&ze"), "headSize", &Settings::headSize);
    addSize(tr("&Heads"), "heads", &Settings::heads);
    addNumber(
        tr("&Key heads"), "keyHeadsSetting", 1, limits::classroomWidth,
        [=] { return settings().keyHeads.value_or(settings().heads); },
        [this](int wanted) {
            m_document.changeSettings([wanted](Settings& changed) { // on to the next that divides the heads
                const int way = wanted < changed.keyHeads.value_or(changed.heads) ? -1 : 1;
                int count = std::min(wanted, changed.heads);
                while (changed.heads % count != 0)
                    count += way;
                changed.setKeyHeads(count);
            });
        });

    addChoice(
        tr("&Positions"), "positionSetting", positionChoices(), [=] { return static_cast<int>(settings().position); },
        [this](int index) {
            m_document.changeSettings([index](Settings& changed) { changed.position = static_cast<Positions>(index); });
        });
    addChoice(
        tr("&Layer"), "blockSetting", {tr("Attention alone"), tr("The whole block")},
        [=] { return settings().block ? 1 : 0; },
        [this](int index) { m_document.changeSettings([index](Settings& changed) { changed.block = index == 1; }); });
    addChoice(
        tr("&Weights"), "weights", {tr("Trained, at the default sizes"), tr("Small and random")},
        [=] { return settings().usesTrainedWeights() ? 0 : 1; },
        [this](int index) {
            m_document.changeSettings([index](Settings& changed) {
                if (index == 0)
                    changed = {.position = changed.position,
                               .divide = changed.divide,
                               .block = changed.block,
                               .firstPosition = changed.firstPosition};
                else
                    changed.weights = StartingWeights::Random;
            });
        });
    addNumber(
        tr("Random &seed"), "seed", INT_MIN, INT_MAX, [=] { return settings().seed; },
        [this](int value) {
            m_document.changeSettings([value](Settings& changed) {
                changed.seed = value;
                if (changed.usesTrainedWeights())
                    changed.weights = StartingWeights::Random;
            });
        });
}

void SettingsPanel::addGiven()
{
    for (const Dimension dimension : allDimensions) {
        const auto read = [this, dimension] { return sizeOf(m_document.plan(), dimension); };
        if (read() == 0)
            continue;
        addNumber(titleOf(dimension), "size" + QString::number(static_cast<int>(dimension)), 1, limits::givenSide, read,
                  [this, dimension](int size) {
                      m_document.apply(tr("Change a size"),
                                       [&](const Plan& plan) { return withSize(plan, dimension, size); });
                  });
    }
    m_form->addRow(makeLabel(tr("New cells start at 0. To remove a particular row or column, right-click its label."),
                             "muted", true));
}

} // namespace lab
