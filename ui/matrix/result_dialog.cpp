#include "ui/matrix/result_dialog.h"

#include "core/base/error.h"
#include "core/teaching/result_check.h"
#include "ui/matrix/paste_actions.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPlainTextEdit>

namespace lab {

ResultDialog::ResultDialog(Workspace& workspace, const Source& source, QWidget* parent)
    : QDialog(parent)
    , m_workspace(workspace)
    , m_id(source.id)
    , m_transposed(source.transposed)
    , m_numbers(new QPlainTextEdit)
    , m_verdict(makeLabel({}, "notice", true))
    , m_job(new SideJob(workspace.results, this))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Check my result"));
    const QString title = titleOf(m_id.behind().stage);
    const QString heading = m_transposed ? tr("Your result for %1, transposed") : tr("Your result for %1");
    m_numbers->setObjectName("ownResult");
    m_numbers->setAccessibleName(heading.arg(title));
    m_numbers->setPlaceholderText(tr("Paste or type your numbers, one row a line."));
    m_numbers->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_numbers->setTabChangesFocus(true);
    m_verdict->setObjectName("resultVerdict");
    m_verdict->hide();

    auto* load = makeButton(tr("Load…"), "loadResult");
    auto* compare = makeButton(tr("Check"), "checkOwnResult");
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(load, QDialogButtonBox::ResetRole);
    buttons->addButton(makeButton(tr("Close"), "closeResult"), QDialogButtonBox::RejectRole);
    buttons->addButton(compare, QDialogButtonBox::AcceptRole);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(makeLabel(heading.arg(title), "heading"));
    layout->addWidget(makeLabel(tr("Give at least two decimals. Exact numbers count, and so do those worked on paper. "
                                   "Nothing in the scene is changed."),
                                "muted", true));
    layout->addWidget(m_numbers, 1);
    layout->addWidget(m_verdict);
    layout->addWidget(buttons);
    compare->setDefault(true); // only now is it in the dialog

    // Over the foot of the side panel, which leaves the page and the top of the inspector to be read.
    QRect place(0, 0, px(310), px(340));
    place.moveBottomRight(parent->mapToGlobal(parent->rect().bottomRight()) - QPoint(px(10), px(56)));
    setGeometry(place);

    connect(compare, &QPushButton::clicked, this,
            [this] { check([this] { return parseTable(m_numbers->toPlainText()); }); });
    connect(load, &QPushButton::clicked, this, [this] {
        askForTable(this, [this](const QString& path) {
            m_numbers->clear();
            check([&] { return loadTable(path); });
        });
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_numbers, &QPlainTextEdit::textChanged, this, &ResultDialog::withdrawVerdict);
    connect(&workspace.document, &Document::changed, this, &ResultDialog::withdrawVerdict);
}

void ResultDialog::check(const std::function<LabelledTable()>& read)
{
    try {
        if (m_workspace.results.hidden().locks(m_id))
            throw Error(tr("These numbers belong to an open question. Answer it in the lesson first."));
        if (m_workspace.results.hidden().hides(m_id)) // the verdict would quote them
            throw Error(tr("These numbers are hidden. Reveal them first."));
        if (!m_workspace.results.isCurrent() || !m_workspace.results.snapshot()->isComplete())
            throw Error(tr("The scene’s numbers are still being computed. Try again in a moment."));
        m_job->run(
            [this, trace = m_workspace.results.snapshot()->withHiddenNumbers().trace(), id = m_id,
             table = m_transposed ? read().transposed() : read()](const Job& job) {
                return [this, result = checkOwnResult(trace, id, table, job)] {
                    if (result.difference)
                        m_workspace.view.select(*result.difference);
                    say(result.message, result.difference ? "error" : "notice");
                };
            },
            [this](const QString& failure) { say(failure, "error"); });
    } catch (const Error& error) {
        say(error.message(), "error");
    }
}

void ResultDialog::withdrawVerdict()
{
    m_job->cancel();
    m_verdict->hide();
}

void ResultDialog::say(const QString& text, const char* role)
{
    m_verdict->setText(text);
    setRole(m_verdict, role);
    m_verdict->show();
}

} // namespace lab
