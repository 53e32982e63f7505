#include "ui/why/question_bar.h"

#include "core/analysis/effects_report.h"
#include "core/base/limits.h"
#include "core/base/ranking.h"
#include "core/base/text.h"
#include "core/models/compared_text.h"
#include "ui/theme/theme.h"
#include "ui/why/pairs_menu.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QScopedValueRollback>
#include <QTimer>

namespace lab {

QuestionBar::QuestionBar(Workspace& workspace)
    : m_workspace(workspace)
    , m_token(new TokenField(workspace, &Target::token, "whyToken", tr("Why this token")))
    , m_andNot(makeLabel(tr("and not"), "title"))
    , m_versus(new TokenField(workspace, &Target::versus, "whyVersus", tr("And not this token")))
    , m_question(together({makeLabel(tr("Why"), "title"), m_token, m_andNot, m_versus, makeLabel("?", "title")}))
    , m_ofPairs(makeLabel(tr("Why each pair’s token?"), "title"))
    , m_start(makeButton(tr("Start token"), "startToken"))
    , m_stop(makeButton({}, "stopWhy"))
    , m_what(makeLabel({}, "muted"))
    , m_difference(makeButton({}, "difference", "finding"))
    , m_comparedWith(makeLabel(tr("Compared with"), "muted"))
    , m_compared(new TextBox("compared", tr("The compared text")))
    , m_about(makeLabel({}, "muted"))
    , m_pairs(makeCombo("pair", tr("Which pair")))
    , m_there(makeLabel(tr("its difference"), "muted"))
    , m_comparedDifference(makeLabel({}, "other finding"))
{
    setObjectName("panel");
    m_question->setObjectName("question");
    m_about->setObjectName("aboutPairs");
    m_comparedDifference->setObjectName("comparedDifference");
    for (QLabel* label : {m_about, m_what})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_what->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_start->setCheckable(true);
    m_start->setToolTip(plainTip(tr("Puts the model’s start token before the text, as many papers do.")));
    m_compared->setPlaceholderText(tr("the same text with one word changed, to see which heads carry the difference"));
    m_compared->installEventFilter(this);
    m_pairs->setPlaceholderText(tr("Your own text"));
    m_pairs->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_pairs->setMinimumContentsLength(20);
    QPushButton* many = makeMenuButton(tr("Many pairs"), "manyPairs", makePairsMenu(workspace, this));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 8, 14, 8);
    layout->setSpacing(6);
    layout->addLayout(inRow({m_question, m_ofPairs, m_start, m_stop, m_what, m_difference}, 4));
    QBoxLayout* below = inRow({m_comparedWith, m_compared, m_about, m_pairs, many, m_there, m_comparedDifference}, 1);
    below->setStretchFactor(m_about, 1);
    layout->addLayout(below);

    connect(&workspace.document, &Document::changed, this, &QuestionBar::followScene);
    connect(m_difference, &QPushButton::clicked, this, &QuestionBar::differencePicked);
    connect(m_pairs, &QComboBox::activated, this, &QuestionBar::choosePair);
    connect(m_compared, &TextBox::edited, this, &QuestionBar::typeCompared);
    connect(m_compared, &TextBox::finished, this, [this] {
        m_typingFrom.reset();
        if (!m_compared->hasFocus())
            followScene();
    });
    connect(m_start, &QPushButton::clicked, this, [this](bool on) {
        m_workspace.document.apply(tr("Switch the start token"), [on](const Plan& plan) {
            Scene scene = plan.scene;
            scene.startToken = on;
            return withTextOf(plan, scene);
        });
        followScene();
    });
    followScene();
}

/// An empty field begins with the text, in which one word is then changed.
bool QuestionBar::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::FocusIn && m_compared->text().isEmpty()) {
        m_compared->setText(m_workspace.document.plan().scene.text);
        QTimer::singleShot(0, m_compared, &TextBox::selectAll); // after the click, so that typing replaces it
    }
    return false;
}

void QuestionBar::typeCompared()
{
    if (!m_typingFrom) {
        m_typingFrom = m_workspace.document.sharedPlan();
        m_typingKey = m_workspace.document.newMergeKey();
    }
    const QScopedValueRollback typing(m_typing, true);
    Scene scene = m_typingFrom->scene; // so a patch that one keystroke drops returns with the next
    scene.comparedText = m_compared->text();
    m_workspace.document.apply(
        tr("Type the compared text"), [&](const Plan&) { return withTextOf(*m_typingFrom, scene); }, m_typingKey);
}

void QuestionBar::choosePair(int index)
{
    if (index >= OneText) {
        m_workspace.document.apply(tr("Go to a pair"), [index](const Plan& plan) {
            return withScene(plan, withPair(plan.scene, plan.scene.pairs[index - OneText]));
        });
    }
    m_subject = static_cast<Subject>(std::min<int>(index, OneText));
    followScene();
    Q_EMIT subjectChanged();
}

void QuestionBar::followScene()
{
    const PlanPtr before = std::exchange(m_followed, m_workspace.document.sharedPlan());
    const Scene& scene = m_followed->scene;
    if (!before || before->scene.pairs != scene.pairs) {
        m_subject = scene.pairs.isEmpty() ? OneText : MeanOfPairs;
        QStringList items{tr("Mean of %n pair(s)", nullptr, scene.pairs.size()), tr("How much they disagree")};
        for (const TextPair& pair : scene.pairs)
            items << num(items.size() - 1) + " · " + pair.text.left(80).simplified();
        setItems(m_pairs, items, 0);
    } else if (before->scene.text != scene.text) {
        m_subject = OneText;
    }
    const qsizetype pair = scene.pairs.indexOf(TextPair{scene.text, scene.comparedText, scene.target});
    m_pairs->setCurrentIndex(m_subject != OneText ? m_subject : pair < 0 ? -1 : OneText + static_cast<int>(pair));
    m_pairs->setVisible(!scene.pairs.isEmpty());
    m_start->setVisible(m_followed->takesStartToken());
    m_start->setChecked(scene.startToken);
    bool retyped = !before || before->model != m_followed->model || before->scene.text != scene.text
        || before->scene.comparedText != scene.comparedText;
    if (!m_typing) {
        m_typingFrom.reset();
        if (m_compared->text() != scene.comparedText) {
            m_compared->setText(scene.comparedText);
            retyped = true;
        }
    }
    if (retyped)
        markDifference(*m_followed);
}

/// The tokens of the compared text that the text doesn't have.
void QuestionBar::markDifference(const Plan& plan)
{
    QList<QTextEdit::ExtraSelection> marks;
    if (const QString& text = plan.scene.comparedText; plan.model->tokenizer && text.isValidUtf16()) {
        const auto tokensOf
            = [&](const QString& one) { return plan.model->tokenizer->encodeBare(one, limits::tokens); };
        const Tokens tokens = tokensOf(text);
        if (const Span apart = differingTokens(tokens, tokensOf(plan.scene.text)); apart.count > 0) {
            QTextEdit::ExtraSelection mark{m_compared->textCursor()};
            const int end = m_compared->document()->characterCount() - 1;
            mark.cursor.setPosition(std::min(tokens[apart.first].begin, end));
            mark.cursor.setPosition(std::min(tokens[apart.end() - 1].end, end), QTextCursor::KeepAnchor);
            mark.format.setForeground(theme().output);
            mark.format.setBackground(theme().highlight);
            marks << mark;
        }
    }
    m_compared->setExtraSelections(marks);
}

const QList<int>& QuestionBar::likeliest(const Snapshot& snapshot)
{
    constexpr int mostListed = 10;
    const Grid logits = snapshot.grid({Stage::Logits});
    if (std::exchange(m_logits, logits) != logits) {
        const std::vector<int> ids = largestFirst(logits.rows() > 0 ? logits.cols() : 0, mostListed,
                                                  [&](int col) { return logits.rough(0, col); });
        m_likeliest = {ids.begin(), ids.end()};
    }
    return m_likeliest;
}

void QuestionBar::present(const Snapshot& snapshot, const Why* why, bool stale, const QString& about)
{
    const Plan& plan = snapshot.plan();
    const bool one = m_subject == OneText;
    for (QWidget* widget : std::initializer_list<QWidget*>{m_question, m_comparedWith, m_compared})
        widget->setVisible(one);
    m_ofPairs->setVisible(!one);
    m_about->setVisible(!one);
    m_about->setText(about);

    const bool named = one && why && why->plan->model == plan.model && why->plan->scene.target == plan.scene.target;
    m_token->present(plan, likeliest(snapshot), named ? std::optional(why->contrast.token) : std::nullopt);
    m_versus->present(plan, likeliest(snapshot), named ? why->contrast.versus : std::nullopt);
    const bool hasTwo = plan.architecture().outcomes() > 1;
    m_andNot->setVisible(hasTwo);
    m_versus->setVisible(hasTwo);
    m_question->layout()->activate(); // the fields have just taken the width of their tokens
    layout()->activate();

    const QString what = !hasTwo ? tr("logit") : one ? tr("logit difference") : tr("mean logit difference");
    const auto edits = static_cast<int>(plan.scene.edits.size());
    m_what->setText(edits > 0 ? tr("%1, with your %n edit(s)", nullptr, edits).arg(what) : what);
    m_difference->setText(why ? effectText(why->difference, 2) : "…");
    m_difference->setAccessibleName(m_what->text() + u' ' + m_difference->text());
    m_there->setVisible(why && why->compared);
    m_comparedDifference->setVisible(why && why->compared);
    m_comparedDifference->setText(why ? effectText(why->compared.value_or(0), 2) : QString());
    for (QWidget* number : std::initializer_list<QWidget*>{m_difference, m_comparedDifference})
        setDimmed(number, stale);
    if (isDark() != std::exchange(m_markedDark, isDark()))
        markDifference(*m_followed);
}

} // namespace lab
