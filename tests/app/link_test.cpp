// Links on the command line and in the window.
#include "core/base/file.h"
#include "core/files/link.h"
#include "core/teaching/lesson_file.h"
#include "tests/support/program.h"
#include "tests/support/student.h"
#include "ui/files/scene_files.h"
#include "ui/matrix/matrix_view.h"
#include "ui/teaching/progress.h"

#include <QApplication>
#include <QClipboard>
#include <QInputDialog>
#include <QMimeData>
#include <QRegularExpression>
#include <QSettings>
#include <QTemporaryDir>
#include <QWindow>

using namespace lab;
using namespace lab::test;

namespace {

/// Scores 2, 1, 0 with the last excluded, packed by Python's zlib and base64.
const QString pythonsLink = "https://school.example/lab/#scene="
                            "eJwdjLEKwCAMRH9FMjvYjv0VcRBNi7Q2YKSL-O9N3I53927ASa3GDofZrIFKGR_JcJUPX1"
                            "ASeysJWeAATtRW9H63KrgQpowwl77wgHUlFt9qJ9I32QKjFm6G-QPK1iGB";

void typeInDialog(Driver& app, const QString& text)
{
    auto& dialog = app.find<QInputDialog>();
    dialog.setTextValue(text);
    dialog.accept();
    app.settle();
}

} // namespace

class LinkTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private Q_SLOTS:
    void initTestCase()
    {
        qputenv("HF_HUB_CACHE", m_folder.filePath("cache").toUtf8());
        qputenv("XDG_CONFIG_HOME", m_folder.filePath("settings").toUtf8());
    }

    void aLinkFromAnotherProgramStandsForItsFile()
    {
        const QString wrapped = u'<' + pythonsLink.left(70) + "\r\n " + pythonsLink.mid(70) + u'>';
        for (const QString& link :
             {pythonsLink, wrapped, QString(pythonsLink + ". See you"), QString(pythonsLink + " for Monday")})
            COMPARE_NEAR(runProgram({"compute", link, "--json"}).json()["matrices"]["shares"].toTable(),
                         Table({{0.7310586, 0.2689414, 0}}), 1e-6);
    }

    void anotherProgramReadsOurs()
    {
        for (const QString file : {"examples/two-heads-trained.attn", "lessons/inside-gpt-2.lesson"}) {
            const QString path = SOURCE_DIR "/resources/" + file;
            const Run run = runProgram({"link", path, "--base", "https://school.example/a b/#old"});
            QVERIFY2(run.out.startsWith("https://school.example/a%20b/#"
                                        + QString(isLessonPath(path) ? "lesson=" : "scene=")),
                     qUtf8Printable(run.errors));
            QVERIFY(QRegularExpression(R"(^[-\w]+\n$)").match(run.out.section(u'=', 1)).hasMatch());
            QProcess python;
            python.start("python3",
                         {"-c",
                          "import base64, sys, zlib; "
                          "sys.stdout.buffer.write(zlib.decompress(base64.urlsafe_b64decode(sys.argv[1] + '==')))",
                          run.out.section(u'=', 1).trimmed()});
            python.waitForFinished();
            QCOMPARE(parseJson(python.readAll()).raw(), readJsonFile(path).raw());
        }
        QCOMPARE(loadScene(runProgram({"link", "--text", "a 猫"}).out).text, "a 猫");
        QCOMPARE(runProgram({"link", "--base", "school"}).status, 2);
    }

    void aLinkThatIsCutShortSaysSo()
    {
        for (qsizetype length = pythonsLink.indexOf(u'=') + 1; length < pythonsLink.size(); ++length)
            VERIFY_CONTAINS(errorOf([&] { loadScene(pythonsLink.left(length)); }), "the link: it has been cut short");
        VERIFY_CONTAINS(errorOf([] { loadScene(QString(pythonsLink).replace(60, 3, "AAA")); }), "cut short");
    }

    void noLinkIsMadeToAFolder()
    {
        const QString path = m_folder.filePath("own.attn");
        writeFile(path, R"({"format": 1, "model": "./m"})");
        VERIFY_CONTAINS(runProgram({"link", path}).errors, "is the folder");
    }

    void shareCopiesTheSceneAtThePageInView()
    {
        Driver teacher;
        teacher.clickCell("mask", 1, 2);
        teacher.showPage("output");
        teacher.click("share");
        typeInDialog(teacher, "https://school.example/lab/");
        QApplication::clipboard()->clear();
        teacher.click("share"); // the address is asked for once
        const QString link = QApplication::clipboard()->text();
        QVERIFY(link.startsWith("https://school.example/lab/#scene="));

        Driver student;
        student.clickCell("mask", 0, 0);
        student.trigger("openLink");
        typeInDialog(student, link);
        student.reply(QMessageBox::Cancel); // unsaved work
        QCOMPARE(student.scene().edits.first().rows, Range::only(0));
        student.window().files().open(link);
        student.settle();
        student.reply(QMessageBox::Discard);
        QCOMPARE(student.workspace().sceneAsShown(), teacher.workspace().sceneAsShown());
        QCOMPARE(student.document().file().path + QSettings().value("recent").toStringList().join(u' '), "");
    }

    void aSharedLessonKeepsItsProgress()
    {
        Student teacher;
        QSettings().setValue("site", "");
        teacher.open(bundledLessons().first());
        teacher.click("share");
        const QString link = QApplication::clipboard()->text();
        for (const int step : {0, 1}) {
            Student student;
            student.window().files().open(link);
            student.settle();
            QCOMPARE(student.player().lesson().title, "Lesson 1 · Why attention");
            QCOMPARE(student.player().index(), step);
            student.click("lessonNext");
        }
    }

    void twoWindowsAddToTheSameProgress()
    {
        const QString path = m_folder.filePath("two.lesson");
        writeFile(path, R"({"format": 1, "title": "T", "steps": [{"title": "A", "text": "a", "scene": {"format": 1}},
            {"title": "B", "text": "b"}, {"title": "C", "text": "c"}, {"title": "D", "text": "d"}]})");
        Student ahead;
        Student behind;
        ahead.open(path);
        behind.open(path);
        ahead.click("lessonNext");
        ahead.click("lessonNext");
        behind.click("lessonNext");
        QCOMPARE(Progress::in(path).passed, (QSet{0, 1, 2}));
    }

    void aLinkIsOpenedWhereverItIsDropped()
    {
        Driver app;
        app.showPage("attention");
        QMimeData data;
        data.setText(pythonsLink);
        const QPoint place = app.view("scores").mapTo(&app.window(), app.view("scores").rect().center());
        QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(place, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(app.window().windowHandle(), &enter);
        QApplication::sendEvent(app.window().windowHandle(), &drop);
        app.settle();
        QCOMPARE(app.scene().model, givenModel);
    }

    void aLinkAsksBeforeADownloadAndALongOneOffersTheFile()
    {
        Driver app;
        QSettings().setValue("site", "");
        for (const QByteArray model : {"school/first", "openai-community/gpt2"}) {
            app.window().files().open(linkOf("scene", "{'format': 1, 'model': '" + model + "'}"));
            app.settle();
        }
        QCOMPARE(app.window().findChildren<QMessageBox*>().size(), 1);
        VERIFY_CONTAINS(app.reply(QMessageBox::No), "gpt2 (548 MB) is not on this computer yet. Download it");

        Random random(1, "long link");
        Scene large{.model = givenModel};
        large.matrices[parseName("scores")]
            = std::make_shared<const Table>(Table::NullaryExpr(40, 40, [&] { return random.between(0, 1); }));
        app.document().open({prepare(large)});
        app.settle();
        app.click("share");
        VERIFY_CONTAINS(app.reply(QMessageBox::Save), "The file is safer");
        app.chooseFile(m_folder.filePath("large.attn"));
        QCOMPARE(loadScene(m_folder.filePath("large.attn")).supplied(Stage::Scores)->rows(), 40);
    }
};

TEST_SUITE(LinkTest)
#include "link_test.moc"
