#include "ui/teaching/lesson_panel.h"

#include "core/base/text.h"
#include "core/teaching/lesson_rules.h"
#include "ui/files/model_loader.h"
#include "ui/teaching/answer_box.h"
#include "ui/teaching/step_strip.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/markdown.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace lab {

LessonPanel::LessonPanel(Workspace& workspace, LessonPlayer& player, ModelLoader& loader)
    : m_workspace(workspace)
    , m_player(player)
    , m_lesson(makeLabel({}, "label", true))
    , m_count(makeLabel({}, "muted"))
    , m_scroll(new QScrollArea)
    , m_title(makeLabel({}, "title", true))
    , m_text(makeLabel({}, "prose", true))
    , m_prompt(makeLabel({}, "heading", true))
    , m_feedback(new QFrame)
    , m_verdict(makeLabel({}, "label", true))
    , m_reason(makeLabel({}, "", true))
    , m_notes(makeLabel({}, "notice", true))
    , m_toggleNotes(makeButton({}, "toggleNotes", "link"))
    , m_messages(new MessageView(workspace.messages))
    , m_download(makeButton(tr("Download the models…"), "downloadLesson"))
    , m_restore(makeButton({}, "restoreStep", "link"))
    , m_inspect(makeButton({}, "inspect", "link"))
    , m_back(makeButton(tr("Back"), "lessonBack"))
    , m_showMe(makeButton(tr("Show me"), "showMe"))
    , m_handIn(makeButton(tr("Hand in…"), "handIn"))
    , m_next(makeButton({}, "lessonNext"))
{
    setObjectName("panel");
    setAccessibleName(tr("Lesson"));
    QPushButton* close = makeButton("✕", "closeLesson", "link");
    close->setAccessibleName(tr("Close the lesson"));
    close->setToolTip(plainTip(tr("Close the lesson. Your place is remembered.")));
    m_next->setAutoDefault(true);
    m_scroll->setWidget(makeBody());
    m_scroll->setWidgetResizable(true);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    QBoxLayout* links = inRow({m_inspect, m_restore});
    links->insertStretch(1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 10, 12, 11);
    layout->setSpacing(5);
    layout->addLayout(inRow({m_lesson, m_count, close}, 0));
    layout->addWidget(new StepStrip(player));
    layout->addWidget(m_scroll, 1);
    layout->addWidget(m_messages);
    layout->addWidget(m_download);
    layout->addLayout(links);
    layout->addLayout(inRow({m_back, m_showMe, m_handIn, m_next}));

    connect(&player, &LessonPlayer::changed, this, &LessonPanel::refresh);
    connect(&workspace.view, &ViewState::changed, this, &LessonPanel::refreshScene);
    connect(&workspace.document, &Document::changed, this, &LessonPanel::refreshScene);
    connect(close, &QPushButton::clicked, &player, &LessonPlayer::close);
    connect(m_back, &QPushButton::clicked, this, [&player] { player.goTo(player.index() - 1); });
    connect(m_restore, &QPushButton::clicked, this, [&player] { player.goTo(player.index()); });
    connect(m_showMe, &QPushButton::clicked, &player, &LessonPlayer::showMe);
    connect(m_handIn, &QPushButton::clicked, &player, &LessonPlayer::handInWanted);
    connect(m_toggleNotes, &QPushButton::clicked, this, [this] {
        m_showsNotes = !m_showsNotes;
        refreshNotes();
    });
    connect(m_next, &QPushButton::clicked, &player, &LessonPlayer::next);
    connect(m_inspect, &QPushButton::clicked, this, &LessonPanel::toggleInspector);
    connect(m_download, &QPushButton::clicked, this, [&player, &loader] {
        loader.downloadThen(missingModels(player.lesson()), [&player] { player.goTo(player.index()); });
    });
    // Feedback comes last, and has to be seen.
    connect(m_scroll->verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this](int, int most) { m_scroll->verticalScrollBar()->setValue(m_feedback->isHidden() ? 0 : most); });
}

QWidget* LessonPanel::makeBody()
{
    m_title->setObjectName("stepTitle");
    m_text->setObjectName("stepText");
    m_prompt->setObjectName("stepPrompt");
    m_verdict->setObjectName("verdict");
    m_reason->setObjectName("reason");
    m_feedback->setObjectName("feedback");
    auto* feedback = new QVBoxLayout(m_feedback);
    feedback->setContentsMargins(11, 8, 9, 9);
    feedback->setSpacing(2);
    feedback->addWidget(m_verdict);
    feedback->addWidget(m_reason);

    auto* body = new QWidget;
    auto* layout = new QVBoxLayout(body);
    layout->setContentsMargins(0, 2, 2, 0);
    layout->setSpacing(8);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_title, m_text, m_prompt, new AnswerBox(m_player), m_feedback})
        layout->addWidget(part);
    layout->addWidget(m_toggleNotes, 0, Qt::AlignLeft);
    layout->addWidget(m_notes);
    layout->addStretch(1);
    return body;
}

void LessonPanel::refresh()
{
    using Feedback = LessonPlayer::Feedback;
    if (!m_player.isOpen())
        return;
    const Step& step = m_player.step();
    const LessonPlayer::Shown& shown = m_player.shown();
    const std::optional<AssignmentWork>& work = m_player.work();
    m_lesson->setText(m_player.lesson().title + (work ? " · " + work->student() : QString()));
    m_count->setText(tr("%1 of %2").arg(m_player.index() + 1).arg(m_player.count()));
    for (const auto& [label, text] : {std::pair{m_title, shown.title},
                                      {m_text, shown.text},
                                      {m_prompt, shown.prompt},
                                      {m_verdict, shown.feedback.heading},
                                      {m_reason, shown.feedback.text}}) {
        setLessonText(label, text, m_player.lesson().markdown && label != m_title && label != m_verdict);
        label->setVisible(!text.isEmpty());
    }
    const Feedback::Kind kind = shown.feedback.kind;
    const QString verdict = kind == Feedback::Right ? "right" : kind == Feedback::Wrong ? "wrong" : "note";
    restyle(m_feedback, "verdict", verdict);
    restyle(m_verdict, "verdict", verdict);
    m_feedback->setVisible(kind != Feedback::None);

    const bool open = (step.task || step.question) && !shown.finished;
    const bool last = m_player.index() + 1 == m_player.count();
    m_back->setEnabled(m_player.index() > 0);
    m_showMe->setEnabled(open && m_player.isReady());
    m_showMe->setVisible(!work);
    const bool handsIn = work && !m_player.isTried();
    m_handIn->setVisible(handsIn && !last);
    m_next->setText(!last                       ? (open && !work ? tr("Skip") : tr("Next"))
                        : m_player.isPractice() ? tr("Another")
                        : handsIn               ? m_handIn->text()
                                                : tr("Finish"));
    setRole(m_next, open ? "" : "accent");
    if (step.question && shown.finished)
        m_next->setFocus(); // Enter then goes on
    if (!m_player.plan() || m_opened != m_player.plan()) {
        m_download->setVisible(!missingModels(m_player.lesson()).isEmpty());
        m_opened = m_player.plan();
        if (isAncestorOf(window()->focusWidget()) && shown.asked.empty() && shown.quantities.empty())
            setFocus(); // not whichever button comes after the last step's fields
        m_inspecting = step.spotlight.contains("inspector") || step.spotlight.contains("prediction");
    }
    refreshNotes();
    refreshScene();
}

void LessonPanel::setPresenting(bool presenting)
{
    m_presenting = presenting;
    m_showsNotes = m_showsNotes && !presenting;
    refreshNotes();
}

void LessonPanel::refreshNotes()
{
    const bool offered = m_player.isPlaying() && !m_presenting && !m_player.work() && !m_player.step().notes.isEmpty();
    m_toggleNotes->setText(m_showsNotes ? tr("Hide the teacher’s notes") : tr("Show the teacher’s notes"));
    m_toggleNotes->setVisible(offered);
    setLessonText(m_notes, offered && m_showsNotes ? m_player.step().notes : QString(), m_player.lesson().markdown);
    m_notes->setVisible(offered && m_showsNotes);
}

void LessonPanel::refreshScene()
{
    if (!m_player.isOpen())
        return;
    m_restore->setText(m_player.plan() ? tr("Reset this step") : tr("Open this step"));
    m_restore->setVisible(m_player.isAway());
    m_messages->setSilent(m_inspectorVisible);
    m_inspect->setText(m_inspectorVisible ? tr("Hide the working") : tr("Show the working"));
}

void LessonPanel::setInspector(bool always, bool visible)
{
    m_inspect->setVisible(!always);
    m_inspectorVisible = visible;
    refreshScene();
}

void LessonPanel::toggleInspector()
{
    m_inspecting = !m_inspectorVisible;
    m_workspace.view.stopInspecting();
    if (const std::vector<Cell>& asked = m_player.shown().asked;
        m_inspecting && !asked.empty() && m_workspace.document.plan().has(asked.front()))
        m_workspace.view.select(asked.front());
    Q_EMIT inspectorToggled();
}

} // namespace lab
