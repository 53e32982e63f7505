#include "ui/present/present_bar.h"

#include "core/base/text.h"
#include "ui/plots/row_play.h"
#include "ui/present/slides.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/markdown.h"
#include "ui/widgets/stepper.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QShortcut>

namespace lab {

PresentBar::PresentBar(Workspace& workspace, LessonPlayer& player)
    : m_workspace(workspace)
    , m_player(player)
    , m_title(makeLabel({}, "heading"))
    , m_text(makeLabel({}, "caption", true))
    , m_count(makeLabel({}, "muted"))
{
    makeBar(this, "top");
    m_title->setObjectName("presentTitle");
    m_text->setObjectName("presentText");
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(m_title);
    words->addWidget(m_text);

    QPushButton* previous
        = addButton("←", "presentBack", tr("Back"), {Qt::Key_Left, Qt::Key_PageUp}, [this] { back(); });
    QPushButton* next = addButton("→", "presentForward", tr("Reveal what is hidden, or go on"),
                                  {Qt::Key_Right, Qt::Key_PageDown}, [this] { forward(); });
    m_hide = addButton(tr("Hide"), "hide", tr("Hide the selected matrix"), {Qt::Key_H},
                       [this] { hideMatrix(m_workspace, subject()); });
    m_reveal = together(
        {makeLabel(tr("Reveal"), "label"),
         addButton(tr("Cell"), "revealCell", tr("Reveal the next cell"), {Qt::Key_C},
                   [this] { revealNext(Reveal::Cell); }),
         addButton(tr("Row"), "revealRow", tr("Reveal the next row"), {Qt::Key_R}, [this] { revealNext(Reveal::Row); }),
         addButton(tr("All"), "revealAll", tr("Reveal the whole matrix"), {Qt::Key_A},
                   [this] { revealNext(Reveal::Whole); })});
    QPushButton* playRow = addButton(tr("Play row"), "play", tr("Play the selected row from query to output"),
                                     {Qt::Key_P}, [this] { play(); });
    QPushButton* exit
        = addButton(tr("Exit"), "exitPresent", tr("Stop presenting (Esc)"), {}, [this] { Q_EMIT exitWanted(); });
    new QShortcut(Qt::Key_Home, this, this, [&player] {
        if (player.isPlaying())
            player.goTo(0);
    });
    new QShortcut(Qt::Key_Up, this, this, [this] { moveRow(-1); });
    new QShortcut(Qt::Key_Down, this, this, [this] { moveRow(1); });

    QBoxLayout* layout = inRow({previous, m_count, next, m_hide, m_reveal, playRow, exit});
    layout->insertLayout(3, words, 1);
    layout->insertSpacing(3, 6);
    layout->setContentsMargins(14, 4, 14, 5);
    setLayout(layout);
    connect(&workspace.results, &Results::changed, this, &PresentBar::refresh, Qt::QueuedConnection); // after the page
    connect(&player, &LessonPlayer::changed, this, &PresentBar::refresh);
}

QPushButton* PresentBar::addButton(const QString& text, const QString& name, const QString& tip,
                                   const QList<QKeySequence>& keys, const std::function<void()>& action)
{
    QPushButton* button = makeButton(text, name);
    button->setAccessibleName(tip);
    button->setToolTip(plainTip(
        keys.isEmpty() ? tip : tip + " (" + QKeySequence::listToString(keys, QKeySequence::NativeText) + u')'));
    connect(button, &QPushButton::clicked, this, action);
    for (const QKeySequence& key : keys)
        new QShortcut(key, this, this, action);
    return button;
}

void PresentBar::begin()
{
    m_pageBefore = m_workspace.view->page == slidePage ? overviewPage : m_workspace.view->page;
    const bool stays = m_player.isPlaying() || m_workspace.view.page().presents;
    if (!stays && hasSentence())
        m_workspace.view.showPage(sentencePage);
    else if (!stays)
        showSlide(m_workspace.view, slidesOf(m_workspace.document.plan(), m_workspace.view->head).first());
    refresh();
}

bool PresentBar::hasSentence() const
{
    return pageNamed(m_workspace.view.pages(), m_workspace.view.plan(), sentencePage) != nullptr;
}

bool PresentBar::stopPlaying()
{
    RowPlay* row = playing();
    if (row)
        row->dismiss();
    return row != nullptr;
}

void PresentBar::end()
{
    stopPlaying();
    if (QStringList{slidePage, sentencePage}.contains(m_workspace.view->page) && !m_player.isPlaying())
        m_workspace.view.showPage(m_pageBefore);
}

RowPlay* PresentBar::playing() const
{
    auto* row = window()->findChild<RowPlay*>();
    return row && row->isShowing() ? row : nullptr;
}

MatrixId PresentBar::subject() const
{
    const View& view = *m_workspace.view;
    return view.selection ? view.selection->matrix : view.head[view.slide];
}

void PresentBar::revealNext(Reveal extent)
{
    const std::optional<MatrixId> id
        = m_workspace.results.hidden().hides(subject()) ? subject() : nextHiddenMatrix(m_workspace, *window());
    if (const std::optional<Cell> cell = id ? nextHidden(m_workspace.document.plan(), m_workspace.results.hidden(), *id,
                                                         m_workspace.view.focus().reader)
                                            : std::nullopt) {
        reveal(m_workspace, *cell, extent);
        if (!m_workspace.results.hidden().hides(*cell))
            m_workspace.view.select(*cell);
    }
}

void PresentBar::forward()
{
    const View& view = *m_workspace.view;
    const QList<Stage> slides = slidesOf(m_workspace.document.plan(), view.head);
    const auto later = std::ranges::upper_bound(slides, view.slide);
    if (RowPlay* row = playing())
        row->step(1);
    else if (const std::optional<MatrixId> id = nextHiddenMatrix(m_workspace, *window()))
        reveal(m_workspace, {*id}, Reveal::Whole);
    else if (Stepper* steps = stepperIn(*window()); steps && (steps->canStep(1) || !m_player.isPlaying()))
        steps->step(1);
    else if (m_player.canShow())
        m_player.showMe();
    else if (view.page == slidePage && later != slides.end() && !m_player.isPlaying())
        showSlide(m_workspace.view, *later);
    else if (m_player.isPlaying() && (m_player.index() + 1 < m_player.count() || m_player.isPractice()))
        m_player.next();
    else if (view.page != slidePage && !m_player.isPlaying())
        showSlide(m_workspace.view, view.page == sentencePage ? slides.first() : view.slide);
}

void PresentBar::back()
{
    const View& view = *m_workspace.view;
    const QList<Stage> slides = slidesOf(m_workspace.document.plan(), view.head);
    const auto here = std::ranges::lower_bound(slides, view.slide);
    if (RowPlay* row = playing())
        row->step(-1);
    else if (Stepper* steps = stepperIn(*window()); steps && !m_player.isPlaying())
        steps->step(-1);
    else if (view.page == slidePage && here != slides.begin() && !m_player.isPlaying())
        showSlide(m_workspace.view, *std::prev(here));
    else if (m_player.isPlaying())
        m_player.goTo(m_player.index() - 1);
    else if (view.page == slidePage && hasSentence())
        m_workspace.view.showPage(sentencePage);
    else if (view.page != slidePage && view.page != sentencePage)
        showSlide(m_workspace.view, view.slide);
}

void PresentBar::moveRow(int by)
{
    if (std::optional<Cell> cell = m_workspace.view->selection) {
        cell->row += by;
        if (m_workspace.document.plan().has(*cell))
            m_workspace.view.select(*cell);
    }
}

void PresentBar::play()
{
    if (m_workspace.view->page != slidePage)
        showSlide(m_workspace.view,
                  Stage::Output <= slidesOf(m_workspace.document.plan(), m_workspace.view->head).last()
                      ? Stage::Output
                      : Stage::Shares);
    if (auto* row = window()->findChild<RowPlay*>())
        row->start();
}

void PresentBar::refresh()
{
    if (isHidden() || !m_workspace.document.isOpen())
        return;
    if (m_workspace.view->page != slidePage)
        stopPlaying();
    const bool lesson = m_player.isPlaying();
    const bool inPanel = m_player.isAsking();
    const QList<Stage> slides = slidesOf(m_workspace.document.plan(), m_workspace.view->head);
    const int before = hasSentence() ? 1 : 0;
    const qsizetype stage
        = m_workspace.view->page == sentencePage ? 0 : before + slides.indexOf(m_workspace.view->slide);
    const Page& page = m_workspace.view.page();
    m_count->setText(lesson ? tr("%1 of %2").arg(m_player.index() + 1).arg(m_player.count()) : QString());
    m_title->setText(lesson              ? m_player.shown().title
                         : page.presents ? titleOf(page)
                                         : tr("Stage %1 of %2").arg(stage + 1).arg(before + slides.size()));
    const QString keys
        = stepperIn(*window()) ? tr("← → take a step") : tr("← → move through the stages · ↑ ↓ choose the row");
    setLessonText(m_text, inPanel ? QString() : lesson ? m_player.shown().text : keys, m_player.lesson().markdown);
    m_reveal->setVisible(nextHiddenMatrix(m_workspace, *window()).has_value());
    m_hide->setVisible(!m_workspace.results.hidden().hides(subject()));
}

} // namespace lab
