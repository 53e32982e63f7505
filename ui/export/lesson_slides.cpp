#include "ui/export/lesson_slides.h"

#include "core/explanation/caption.h"
#include "core/models/prepare.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_rules.h"
#include "core/teaching/lesson_text.h"
#include "ui/matrix/hide_actions.h"
#include "ui/present/slides.h"
#include "ui/theme/theme.h"
#include "ui/widgets/markdown.h"
#include "ui/widgets/stepper.h"

#include <QAbstractTextDocumentLayout>
#include <QTextDocument>

namespace lab {
namespace {

// At 96 units an inch.
constexpr QRect slideRect(0, 0, 1280, 720);
constexpr QRect slideTitle(36, 20, 1208, 52);
constexpr QRect slideWords(36, 92, 300, 580);
constexpr QRect slidePicture(356, 84, 900, 590);
constexpr QRect slideFoot(36, 684, 1208, 22);

/// In the largest type at which they fit.
void paintWords(QPainter& painter, const QString& html)
{
    QTextDocument words;
    words.setDocumentMargin(0);
    words.setUseDesignMetrics(true);
    words.setHtml(html);
    words.setTextWidth(slideWords.width());
    for (int size = 21; size >= 8; --size) {
        words.setDefaultFont(fontOf(size));
        if (words.size().height() <= slideWords.height())
            break;
    }
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, theme().text);
    painter.save();
    painter.translate(slideWords.topLeft());
    words.documentLayout()->draw(&painter, context);
    painter.restore();
}

void paintPicture(QPainter& painter, const Picture& picture)
{
    const QSizeF size = picture.bodySize.scaled(slidePicture.size(), Qt::KeepAspectRatio);
    painter.save();
    painter.translate(slidePicture.topLeft());
    painter.scale(size.width() / picture.bodySize.width(), size.width() / picture.bodySize.width());
    picture.paintBody(painter);
    painter.restore();
}

void paintLine(QPainter& painter, const QRect& rect, Qt::Alignment side, const QString& text)
{
    painter.drawText(rect, static_cast<int>(side | Qt::AlignVCenter),
                     painter.fontMetrics().elidedText(withVisibleControls(text), Qt::ElideRight, rect.width() - 60));
}

} // namespace

LessonSlides::LessonSlides(Lesson lesson, QObject* parent)
    : QObject(parent)
    , m_lesson(std::move(lesson))
    , m_page({px(slidePicture.width()), px(slidePicture.height())})
    , m_job(m_page.workspace().results, nullptr)
    , m_writer(&m_buffer)
{
    m_buffer.open(QIODevice::WriteOnly);
    m_writer.setTitle(m_lesson.title);
    m_writer.setCreator("Attention Lab");
    m_writer.setResolution(96);
    m_writer.setPageLayout({QPageSize(QSizeF(slideRect.size()) / 96, QPageSize::Inch, {}, QPageSize::ExactMatch),
                            QPageLayout::Portrait,
                            {}});
    m_painter.begin(&m_writer);
    connect(&m_page, &UnseenPage::atRest, this, &LessonSlides::goOn);
    openStep();
}

void LessonSlides::fail(const QString& cause)
{
    Q_EMIT finished({}, tr("step %1: %2").arg(num(m_index + 1), cause));
}

void LessonSlides::openStep()
{
    Workspace& workspace = m_page.workspace();
    m_solved = false;
    m_job.run(
        [this, &workspace, step = step(),
         before = workspace.document.isOpen() ? workspace.document.sharedPlan() : nullptr](const Job&) {
            const PlanPtr plan = prepare(step.scene, before.get());
            checkStep(step, *plan);
            const OpenStep open = OpenStep::of(step, *plan);
            return [this, &workspace, open, shown = prepare(open.scene, plan.get())] {
                workspace.document.open({shown});
                workspace.results.setLocked(open.locked, open.locksQuantities);
                m_page.settle();
            };
        },
        [this](const QString& cause) { fail(cause); });
}

void LessonSlides::goOn()
{
    bool more = false;
    const QString failure = failureOf([&] {
        inLightTheme(m_page.workspace().results, [this] { paintSlide(); });
        more = revealMore();
    });
    if (!failure.isEmpty()) {
        fail(failure);
    } else if (more) {
        m_page.settle();
    } else if (++m_index < std::ssize(m_lesson.steps)) {
        Q_EMIT reached(m_index);
        openStep();
    } else {
        m_painter.end();
        Q_EMIT finished(m_buffer.data(), {});
    }
}

bool LessonSlides::revealMore()
{
    Workspace& workspace = m_page.workspace();
    const std::optional<LessonTask>& task = step().task;
    if (const std::optional<MatrixId> id = nextHiddenMatrix(workspace, m_page.widget())) {
        reveal(workspace, {*id}, Reveal::Whole);
        return true;
    }
    if (Stepper* stepper = stepperIn(m_page.widget()); stepper && stepper->canStep(1) && !task && !step().question) {
        stepper->step(1);
        return true;
    }
    if (std::exchange(m_solved, true))
        return false;
    if (step().question) {
        workspace.results.setLocked({});
        workspace.document.setHidden({}, {});
        return true;
    }
    if (!task || task->change.isEmpty())
        return false;
    Scene solved = withChange(step().scene, task->change);
    solved.hidden = {};
    workspace.document.open({prepare(solved, &workspace.document.plan())});
    return true;
}

QString LessonSlides::wordsHtml()
{
    const Snapshot& snapshot = *m_page.workspace().results.snapshot();
    const auto html = [&](const QString& text) {
        return lessonHtml(snapshot.filledIn(text, m_lesson.markdown), m_lesson.markdown);
    };
    const auto paragraph = [](const QString& inside, const QString& style) {
        return R"(<table style="margin-top: 12px"><tr><td style=")" + style + R"(">)" + inside + "</td></tr></table>";
    };
    const QString bold = "font-weight: 600";
    const QString right = bold + "; color: " + theme().success.name();
    const Question question = step().question.value_or(Question());
    // The text speaks of the numbers from before a task.
    QString words = step().task && m_solved ? QString() : html(step().text);
    if (step().task || step().question)
        words += paragraph(html(step().task.value_or(LessonTask{question.prompt}).prompt), bold);
    for (const Choice& choice : question.choices) {
        if (!m_solved || choice.right)
            words += paragraph(html("○ " + choice.text), m_solved ? right : QString())
                + (m_solved ? paragraph(html(choice.why), {}) : QString());
    }
    if (m_solved && question.numbers() > 0) {
        const Sheet sheet(snapshot.wholeTrace(), snapshot.arithmetic());
        words += paragraph(lessonHtml(rightNumbers(question, sheet, step().scene.view), false), right);
    }
    return m_solved ? words + paragraph(html(step().after), {}) : words;
}

void LessonSlides::paintSlide()
{
    const Picture picture = m_page.exportable().picture;
    if (m_slides++ > 0)
        m_writer.newPage();
    paintPicture(m_painter, picture);
    paintWords(m_painter, wordsHtml());
    m_painter.setPen(theme().text);
    m_painter.setFont(fontOf(32, QFont::Bold));
    paintLine(m_painter, slideTitle, Qt::AlignLeft, step().title);
    m_painter.setPen(theme().muted);
    m_painter.setFont(fontOf(13));
    paintLine(m_painter, slideFoot, Qt::AlignLeft,
              (QStringList{m_lesson.title} + picture.caption.mid(0, 1)).join(" · "));
    paintLine(m_painter, slideFoot, Qt::AlignRight, num(m_slides));
}

} // namespace lab
