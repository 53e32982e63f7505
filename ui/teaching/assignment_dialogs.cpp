#include "ui/teaching/assignment_dialogs.h"

#include "core/base/error.h"
#include "core/base/file.h"
#include "ui/platform/platform.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSettings>

namespace lab {

void askForStudent(QWidget* window, const Lesson& lesson, const std::function<void(const QString&)>& then)
{
    auto* dialog = new QDialog(window);
    dialog->setWindowTitle(tr("An assignment"));
    letOutlastTheWork(*dialog);
    auto* name = new QLineEdit(QSettings().value("student").toString());
    name->setObjectName("studentName");
    name->setAccessibleName(tr("Your name"));
    name->selectAll();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* begin = makeButton(tr("Begin"), "beginAssignment", "accent");
    buttons->addButton(begin, QDialogButtonBox::AcceptRole);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(makeLabel(lesson.title, "title", true));
    layout->addWidget(makeLabel(tr("Your name, as your teacher knows it:")));
    layout->addWidget(name);
    layout->addWidget(makeLabel(tr("Your answers are kept on this device, and your teacher will see each try. To go on "
                                   "later, type the same name."),
                                "muted", true));
    layout->addWidget(buttons);
    begin->setDefault(true);

    const auto follow = [=] { begin->setEnabled(!name->text().trimmed().isEmpty()); };
    follow();
    QObject::connect(name, &QLineEdit::textChanged, dialog, follow);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, window, [=] {
        QSettings().setValue("student", name->text().trimmed());
        then(name->text().trimmed());
    });
    openDialog(dialog);
}

void handIn(QWidget* window, const LessonPlayer& player, Messages& messages)
{
    const std::optional<AssignmentWork>& work = player.work();
    if (!work)
        return;
    const auto save = [window, &messages, answers = work->answers()] {
        static const QRegularExpression unsafe(R"([/\\:*?"<>|#\p{Cc}])");
        const QString name
            = QString(answers.lesson.left(60) + u' ' + answers.student.left(60)).replace(unsafe, " ").simplified();
        platform::save(window, {tr("Hand in"), tr("Answers (*.answers)"), "answers"}, name + ".answers",
                       [&messages, answers](const QString& path) {
                           if (messages.attempt([&] { saveFile(path, answersText(answers)); }))
                               messages.tell(tr("Your answers are in %1. Now send that file to your teacher.")
                                                 .arg(inQuotes(QFileInfo(path).fileName(), 200)));
                       });
    };
    const qsizetype missing = player.lesson().questions().size() - work->answered();
    if (missing == 0)
        save();
    else
        ask(window, tr("Hand in"), tr("%n question(s) (has|have) no answer yet.", nullptr, static_cast<int>(missing)),
            {{QMessageBox::Yes, save, tr("Hand in anyway")}, {QMessageBox::Cancel, {}, tr("Go on working")}});
}

} // namespace lab
