#include "tests/support/driver.h"

#include "ui/files/scene_files.h"
#include "ui/pages/page_stack.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/teaching.h"
#include "ui/theme/theme.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>
#include <QTemporaryDir>
#include <QtWidgets>

namespace lab::test {

Driver::Driver(const Scene& scene, QSize size)
{
    // Each suite has folders of its own, and so sees no other's progress or unsaved work. Its children share them.
    static const QTemporaryDir home;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, home.path());
    if (!qEnvironmentVariable("XDG_DATA_HOME").endsWith("/test-data"))
        qputenv("XDG_DATA_HOME", home.filePath("test-data").toUtf8());
    applyTheme(false);
    m_window = std::make_unique<MainWindow>();
    document().open({prepare(scene)});
    m_window->resize(size);
    m_window->show();
    m_window->activateWindow();
    if (!QTest::qWaitForWindowActive(m_window.get()))
        throw Error("the window didn't become active");
    settle();
}

Driver::~Driver()
{
    m_window->files().saver().autosave().discard();
    m_window->teaching().editor().saver().autosave().discard();
}

void Driver::settle()
{
    do {
        while (results().isBusy())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::processEvents();
    } while (results().isBusy());
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    if (!QApplication::activeWindow() && m_window->isVisible()) { // as a window manager would, once a dialog has gone
        m_window->activateWindow();
        QCoreApplication::processEvents();
    }
}

MatrixView& Driver::view(const QString& name)
{
    MatrixView* part = nullptr;
    for (MatrixView* view : m_window->findChildren<MatrixView*>()) {
        const Source& source = view->source();
        if (!view->isVisible() || source.id != parseName(name) || source.kind != Source::Numbers)
            continue;
        if (!source.transposed)
            return *view;
        part = view;
    }
    if (!part)
        throw Error("no visible view of " + name);
    return *part;
}

QPoint Driver::centreOf(const QString& name, int row, int col)
{
    return view(name).cells().cellRect(row, col).center().toPoint();
}

QString Driver::label(const QString& name)
{
    const QList<QLabel*> labels = m_window->findChildren<QLabel*>(name);
    const auto found = std::ranges::find_if(labels, &QLabel::isVisible);
    return found == labels.end() ? QString() : (*found)->text().remove(u'\u2060').replace(QChar::Nbsp, u' ');
}

void Driver::clickCell(const QString& name, int row, int col)
{
    QTest::mouseClick(&view(name), Qt::LeftButton, {}, centreOf(name, row, col));
    settle();
}

void Driver::typeInCell(const QString& name, int row, int col, const QString& text)
{
    clickCell(name, row, col);
    for (const QChar letter : text)
        QTest::keyClicks(QApplication::focusWidget(), letter);
    key(Qt::Key_Return);
}

void Driver::click(const QString& button)
{
    QTest::mouseClick(&find<QAbstractButton>(button), Qt::LeftButton);
    settle();
}

void Driver::choose(const QString& combo, const QString& item)
{
    auto& box = find<QComboBox>(combo);
    if (box.findText(item) < 0)
        throw Error("no item " + item);
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(box.findText(item), 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
    settle();
}

void Driver::pickFrom(const QString& button, const QString& action)
{
    QMenu& menu = *find<QPushButton>(button).menu();
    click(button);
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.findChild<QAction*>(action)).center());
    settle();
}

void Driver::trigger(const QString& action)
{
    m_window->findChild<QAction*>(action)->trigger();
    settle();
}

void Driver::fill(const QString& field, const QString& text)
{
    auto& widget = find<QWidget>(field);
    widget.setFocus();
    QTest::keyClick(&widget, Qt::Key_A, Qt::ControlModifier);
    if (text.isEmpty())
        QTest::keyClick(&widget, Qt::Key_Backspace);
    else // as one piece, like a paste
        QTest::sendKeyEvent(QTest::Click, &widget, Qt::Key_unknown, text, {});
    QTest::keyClick(&widget, Qt::Key_Return);
    settle();
}

void Driver::showPage(const QString& name)
{
    auto& bar = find<QTabBar>("tabs");
    const QList<const Page*> listed = pages();
    const int index = std::min<int>(std::ranges::find(listed, name, &Page::name) - listed.begin(), bar.count() - 1);
    QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.tabRect(index).center());
    if (index == bar.count() - 1) {
        auto& menu = find<QMenu>("morePages");
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.findChild<QAction*>(name)).center());
    }
    settle();
}

void Driver::chooseFile(const QString& path)
{
    auto& dialog = find<QFileDialog>();
    dialog.setOption(QFileDialog::DontConfirmOverwrite); // Qt's own question would block
    if (!path.isEmpty())
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
    static_cast<QDialog&>(dialog).accept();
    settle();
}

QString Driver::reply(QMessageBox::StandardButton button)
{
    const auto& box = find<QMessageBox>();
    const QString text = box.text();
    if (!box.button(button))
        throw Error("another question: " + text);
    box.button(button)->click();
    settle();
    return text;
}

void Driver::key(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QWidget* focus = QApplication::focusWidget();
    QTest::keyClick(focus ? focus : m_window.get(), key, modifiers);
    settle();
}

void Driver::press(QWidget& widget, QPoint point)
{
    QTest::mousePress(&widget, Qt::LeftButton, {}, point);
    settle();
}

void Driver::moveTo(QWidget& widget, QPoint point)
{
    QMouseEvent move(QEvent::MouseMove, point, widget.mapToGlobal(point), Qt::NoButton, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&widget, &move);
    settle();
}

void Driver::release(QWidget& widget, QPoint point)
{
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, point);
    settle();
}

QString Driver::layoutFault()
{
    if (const auto& tabs = find<QTabBar>("tabs"); tabs.width() < tabs.sizeHint().width())
        return "the tabs are cut short";
    for (const QWidget* widget : m_window->findChildren<QWidget*>()) {
        const bool checked = qobject_cast<const MatrixView*>(widget) || qobject_cast<const Card*>(widget)
            || qobject_cast<const QPushButton*>(widget) || qobject_cast<const QComboBox*>(widget);
        if (!checked || !widget->isVisible())
            continue;
        const QString name = widget->accessibleName() + widget->objectName();
        if (!widget->parentWidget()->rect().adjusted(-1, -1, 1, 1).contains(widget->geometry()))
            return name + " is clipped";
        if (widget->width() < widget->minimumSizeHint().width())
            return name + " is squeezed";
        for (const QWidget* other : widget->parentWidget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (other != widget && other->isVisible()
                && other->geometry().adjusted(1, 1, -1, -1).intersects(widget->geometry()))
                return name + " overlaps " + other->accessibleName();
        }
    }
    return {};
}

} // namespace lab::test
