// The platform of a browser's tab. The page, in packaging/web/site, does whatever needs JavaScript.
#include "core/base/error.h"
#include "core/base/job.h"
#include "core/base/text.h"
#include "ui/platform/browser_models.h"
#include "ui/platform/browser_page.h"
#include "ui/platform/platform.h"
#include "ui/widgets/dialogs.h"

#include <QAccessible>
#include <QApplication>
#include <QBuffer>
#include <QInputDialog>
#include <QKeyEvent>
#include <QProgressDialog>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QWindow>

namespace lab {
namespace {

/// While a paste by the keys is being delivered.
const QMimeData* pasted = nullptr;

std::unique_ptr<QMimeData> dataIn(const QJsonValue& content)
{
    auto data = std::make_unique<QMimeData>();
    if (const QString file = content["file"].toString(); !file.isEmpty())
        data->setUrls({QUrl::fromLocalFile(file)});
    if (const QString text = content["text"].toString(); !text.isEmpty())
        data->setText(text);
    if (const QString html = content["html"].toString(); !html.isEmpty())
        data->setHtml(html);
    return data;
}

bool takesText(const QWidget* widget)
{
    return widget && widget->testAttribute(Qt::WA_InputMethodEnabled) && !widget->inherits("QAbstractItemView");
}

void deliverPaste(const QMimeData& data)
{
    QWidget* target = QApplication::focusWidget();
    if (takesText(target)) {
        QInputMethodEvent typed;
        typed.setCommitString(data.text());
        QApplication::sendEvent(target, &typed);
    } else if (target) {
        const QScopedValueRollback delivering(pasted, &data);
        QKeyEvent keys(QEvent::KeyPress, Qt::Key_V, Qt::ControlModifier);
        QApplication::sendEvent(target, &keys);
    }
}

/// What no widget takes is opened, which names what is wrong with it.
void deliverDrop(QPoint place, const QMimeData& data)
{
    const QWidget* window
        = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : QApplication::topLevelAt(place);
    if (!window)
        return;
    place = window->mapFromGlobal(place);
    QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QDropEvent drop(place, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(window->windowHandle(), &enter);
    if (enter.isAccepted())
        QApplication::sendEvent(window->windowHandle(), &drop);
    else if (!window->isModal() && data.hasUrls())
        Q_EMIT platform::Surroundings::instance().opened(data.urls().first().toLocalFile());
}

/// What a screen reader would find, each with its place. The checks of the site find their way by it.
void describe(const QAccessibleInterface& item, QJsonArray& found)
{
    constexpr int mostChildren = 1000;
    if (item.state().invisible)
        return;
    const QRect place = item.rect();
    found << QJsonObject{{"name", item.text(QAccessible::Name)},
                         {"value", item.text(QAccessible::Value)},
                         {"enabled", !item.state().disabled},
                         {"within", item.parent() ? item.parent()->text(QAccessible::Name) : QString()},
                         {"place", QJsonArray{place.x(), place.y(), place.width(), place.height()}}};
    for (int index = 0; index < std::min(item.childCount(), mostChildren); ++index) {
        if (const QAccessibleInterface* child = item.child(index))
            describe(*child, found);
    }
}

void describeScreen()
{
    QWidget* top
        = QApplication::activePopupWidget() ? QApplication::activePopupWidget() : QApplication::activeModalWidget();
    QJsonArray found;
    describe(*QAccessible::queryAccessibleInterface(top ? static_cast<QObject*>(top) : qApp), found);
    page::call("setDescription", {QJsonObject{{"items", found}}});
}

/// Keeps the tab and the window in step.
class Tab : public QObject {
    Q_DECLARE_TR_FUNCTIONS(lab::Tab)

public:
    explicit Tab(QWidget& window) : QObject(&window), m_window(window)
    {
        window.installEventFilter(this);
        connect(&page::Events::instance(), &page::Events::happened, this, &Tab::follow);
        connect(qApp, &QApplication::focusChanged, this, followFocus);
        followFocus();
        showTitle();
        showColours();
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::WindowTitleChange || event->type() == QEvent::ModifiedChange)
            showTitle();
        else if (event->type() == QEvent::PaletteChange)
            showColours();
        else if (event->type() == QEvent::WindowStateChange)
            page::call("setFullScreen", {m_window.isFullScreen()});
        return false;
    }

private:
    static void followFocus() { page::call("setTyping", {takesText(QApplication::focusWidget())}); }

    void showTitle() const
    {
        page::call("setTitle", {m_window.windowTitle().replace("[*]", m_window.isWindowModified() ? "*" : "")});
    }

    static void showColours()
    {
        const QPalette palette = QApplication::palette();
        page::call("setColours", {palette.alternateBase().color().name(), palette.text().color().name()});
    }

    /// The browser keeps that Esc for itself.
    void leaveFullScreen()
    {
        for (int press = 0; press < 2 && m_window.isFullScreen(); ++press) { // the first may only stop what is playing
            QKeyEvent escape(QEvent::KeyPress, Qt::Key_Escape, Qt::NoModifier);
            QApplication::sendEvent(&m_window, &escape);
        }
        m_window.setWindowState(m_window.windowState() & ~Qt::WindowFullScreen);
    }

    void follow(const QString& name, const QJsonObject& details)
    {
        platform::Surroundings& surroundings = platform::Surroundings::instance();
        if (details.contains("unreadable")) {
            showWarning(&m_window,
                        tr("%1 can’t be read as a file. A model’s folder is opened from the model menu.")
                            .arg(inQuotes(details["unreadable"].toString())));
        } else if (name == "paste") {
            deliverPaste(*dataIn(details));
        } else if (name == "drop") {
            deliverDrop(QPointF(details["x"].toDouble(), details["y"].toDouble()).toPoint(), *dataIn(details));
        } else if (name == "link") {
            Q_EMIT surroundings.opened(details["link"].toString());
        } else if (name == "dark") {
            Q_EMIT surroundings.darkChanged();
        } else if (name == "leftFullScreen") {
            leaveFullScreen();
        } else if (name == "describe") {
            describeScreen();
        } else if (name == "leaving") {
            Q_EMIT surroundings.leaving();
            platform::keep(this, [](const QString&) {});
        }
    }

    QWidget& m_window;
};

void download(const QString& path, const platform::UsePath& write)
{
    page::call("beginSaving");
    const auto end = qScopeGuard([] { page::call("endSaving"); });
    write(path);
}

void choosePath(const char* call, QWidget* window, const platform::UsePath& read)
{
    page::callThen(call, {}, window, [=](const page::Request& chosen) {
        if (!chosen.error().isEmpty())
            showWarning(window, tr("The browser couldn’t read the file (%1).").arg(chosen.error()));
        else if (chosen.value().isString())
            read(chosen.value().toString());
    });
}

void keepChosenFolder(QWidget* window, const QString& name, const platform::UsePath& read)
{
    auto* wait = new QProgressDialog(tr("Keeping a copy in the browser…"), QString(), 0, 0, window);
    openDialog(wait);
    page::callThen("keepFolder", {name}, wait, [=](const page::Request& kept) {
        wait->close();
        if (kept.error().isEmpty())
            read(kept.value().toString());
        else
            showWarning(window, name + ": " + page::storeFailure(kept.error()));
    });
}

} // namespace

platform::Facts platform::facts()
{
    const QJsonValue told = page::call("facts");
    Facts facts{.inTab = true,
                .dark = told["dark"].toBool(),
                .site = told["site"].toString(),
                .modelFolders = told["modelFolders"].toVariant().toStringList()};
    const QJsonObject models = told["siteModels"].toObject();
    for (const QString& name : models.keys()) {
        for (const QJsonValue size : models[name]["files"].toObject())
            facts.siteModels[name] += size.toInteger();
    }
    return facts;
}

void platform::run(std::unique_ptr<QCoreApplication> application, std::unique_ptr<QWidget> window)
{
    static const auto living = std::pair(std::move(application), std::move(window));
    new Tab(*living.second);
}

void platform::open(QWidget* window, const FileKind&, const UsePath& read)
{
    choosePath("chooseFile", window, read);
}

void platform::openSmallFiles(QWidget* window, const QString&, const UsePath& read)
{
    choosePath("chooseSmallFiles", window, read);
}

void platform::openFolder(QWidget* window, const QString&, const UsePath& read)
{
    page::callThen("chooseFolder", {}, window, [=](const page::Request& chosen) {
        const QString name = chosen.value()["name"].toString();
        const QString fault = failureOf([&] { page::checkMemoryFor(chosen.value()["size"].toInteger()); });
        if (!fault.isEmpty())
            showWarning(window, name + ": " + fault);
        else if (!name.isEmpty())
            keepChosenFolder(window, name, read);
    });
}

void platform::save(QWidget* window, const FileKind& kind, const QString& path, const UsePath& write)
{
    if (QFileInfo(path).isAbsolute()) {
        download(path, write);
        return;
    }
    auto* dialog = new QInputDialog(window);
    dialog->setWindowTitle(kind.title);
    dialog->setLabelText(lab::tr("It goes to your downloads, under this name:"));
    dialog->setOkButtonText(lab::tr("Download"));
    const QString suffix = u'.' + kind.suffix;
    dialog->setTextValue(path.isEmpty() ? lab::tr("untitled") + suffix : path);
    QObject::connect(dialog, &QDialog::accepted, window, [=] {
        QString name = dialog->textValue().trimmed().replace(QRegularExpression(R"([/\\:#])"), "-");
        if (name.isEmpty())
            name = lab::tr("untitled");
        download(name.endsWith(suffix, Qt::CaseInsensitive) ? name : name + suffix, write);
    });
    openDialog(dialog);
}

void platform::forgetOpeningLink()
{
    page::call("forgetOpeningLink");
}

QDir platform::keptFolder()
{
    return {"/kept"};
}

void platform::keep(QObject* owner, const std::function<void(const QString&)>& then)
{
    page::callThen("keepWork", {}, owner, [then](const page::Request& kept) {
        then(kept.error().isEmpty() ? QString() : page::storeFailure(kept.error()));
    });
}

void platform::share(std::unique_ptr<QMimeData> data)
{
    QBuffer png;
    if (data->hasImage())
        qvariant_cast<QImage>(data->imageData()).save(&png, "PNG");
    const QJsonObject parts{{"text", data->text()}, {"png", QString::fromLatin1(png.data().toBase64())}};
    page::callThen("copy", {parts}, qApp, [text = data->text()](const page::Request& copied) {
        if (copied.error().isEmpty())
            return;
        auto* dialog = new QInputDialog(QApplication::activeWindow());
        dialog->setWindowTitle(lab::tr("Not copied"));
        dialog->setLabelText(
            lab::tr("The browser kept the clipboard closed. Copy the text from here, or export a file."));
        dialog->setOption(QInputDialog::UsePlainTextEditForTextInput);
        dialog->setTextValue(text);
        openDialog(dialog);
    });
}

void platform::paste(QWidget* owner, const std::function<void(const QMimeData*)>& use)
{
    if (pasted) {
        use(pasted);
        return;
    }
    page::callThen("paste", {}, owner, [=](const page::Request& read) {
        if (read.error().isEmpty())
            use(dataIn(read.value()).get());
        else
            showWarning(owner->window(),
                        lab::tr("The browser kept the clipboard closed. Select a cell, and press Ctrl+V."));
    });
}

hub::Connect platform::modelSource()
{
    return page::connectTo;
}

} // namespace lab
