// Takes the manual's pictures, and the frames of its animation, from the real window. "./run pictures" calls it.
#include "tests/support/student.h"
#include "ui/widgets/glide.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDir>
#include <QPainter>
#include <QSlider>

using namespace lab;
using namespace lab::test;

namespace {

void save(const QPixmap& picture, const QString& path)
{
    if (!picture.save(path))
        throw Error(path + " can't be written");
}

void shoot(Driver& app, const QString& name)
{
    save(app.window().grab(), SOURCE_DIR "/docs/images/" + name + ".png");
}

/// A mask cell is clicked, and then the multiplier is dragged. A ring shows where the mouse is.
void animate(const QDir& folder)
{
    Driver app({}, {1280, 720});
    int frames = 0;
    const auto hold = [&](const QWidget& widget, QPoint mouse, int count) {
        app.settle();
        QPixmap picture = app.window().grab();
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(QColor(0xd81b60), 3));
        painter.drawEllipse(widget.mapTo(&app.window(), mouse), 17, 17);
        for (int copy = 0; copy < count; ++copy)
            save(picture, folder.filePath(num(100 + frames++) + ".png"));
    };

    const QPoint cell = app.centreOf("mask", 1, 2);
    for (const int pause : {8, 12}) { // out, and in again
        hold(app.view("mask"), cell, pause);
        app.clickCell("mask", 1, 2);
    }
    app.clickCell("shares", 1, 2);

    auto& slider = app.find<QSlider>("scaleSlider");
    QPoint mouse = slider.rect().center();
    app.press(slider, mouse);
    hold(slider, mouse, 5);
    for (const auto& [steps, way] : {std::pair{9, -1}, {15, 1}}) {
        for (int step = 1; step <= steps; ++step) {
            mouse.rx() += way * slider.width() / 20;
            app.moveTo(slider, mouse);
            hold(slider, mouse, step == steps ? 8 : 1);
        }
    }
    app.release(slider, mouse);
}

void shootTheClassroom()
{
    Driver first(openingScene(), {1280, 720});
    setAnimated(false);
    first.click("suggestion0");
    shoot(first, "sentence");

    Driver app;
    app.clickCell("mask", 1, 3);
    app.clickCell("shares", 1, 2);
    shoot(app, "overview");

    Driver small({}, {1280, 720});
    small.showPage("attention");
    shoot(small, "attention");
    small.showPage("train");
    small.click("trainPlay");
    const auto& play = small.find<QAbstractButton>("trainPlay");
    if (!QTest::qWaitFor([&] { return play.text() == "Again"; }, 60'000))
        throw Error("the training didn't end");
    small.settle();
    shoot(small, "train");

    Student student;
    student.open(":/lessons/excluding-and-multiplying.lesson", 3);
    student.answer({"1.330", "0.490"});
    shoot(student, "lesson");
}

void shootARealModel()
{
    Driver app({.model = "distilbert/distilgpt2", .text = "The keys to the cabinet are on the"});
    app.showPage("block");
    shoot(app, "block");
    app.showPage("heads");
    app.choose("find", "Find: previous token");
    const QString shares = fullName(app.viewState()->head[Stage::Shares]);
    app.clickCell(shares, 7, 6);
    QTest::keyClick(&app.view(shares), Qt::Key_Space);
    app.settle();
    shoot(app, "heads");

    Driver why(loadScene(":/examples/pretrained/name-copying.attn"), {1280, 720});
    shoot(why, "why");

    Driver cache({.model = "HuggingFaceTB/SmolLM2-135M-Instruct",
                  .text = "The capital of Italy is Rome, and the capital of France is",
                  .view = {.page = cachePage, .head = {Stack::Main, 24, 4}}},
                 {1280, 720});
    shoot(cache, "cache");
}

} // namespace

int main(int argc, char* argv[])
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QString cause = failureOf([] {
        shootTheClassroom();
        shootARealModel();
        animate(QApplication::arguments().value(1));
    });
    if (!cause.isEmpty())
        qCritical("%s", qUtf8Printable(cause));
    return cause.isEmpty() ? 0 : 1;
}
