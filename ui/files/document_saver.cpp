#include "ui/files/document_saver.h"

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/base/text.h"
#include "ui/files/recent_files.h"
#include "ui/widgets/dialogs.h"

#include <QApplication>
#include <QFileInfo>
#include <QLineEdit>

namespace lab {

namespace {

/// A number that is still being typed counts, as it does when its field loses the focus.
void finishTyping()
{
    if (auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget())) {
        field->clearFocus();
        if (field->isVisible())
            field->setFocus();
    }
}

} // namespace

DocumentSaver::DocumentSaver(Document& document, Kind kind, std::function<Writer()> writer, Messages& messages,
                             QWidget* window)
    : m_document(document)
    , m_kind(std::move(kind))
    , m_writer(std::move(writer))
    , m_window(window)
    , m_autosave(
          m_kind.file.suffix,
          [this] { return Autosave::Work{m_document.file(), m_document.isModified() ? m_writer() : Writer()}; },
          nullptr)
{
    connect(&document, &Document::changed, &m_autosave, &Autosave::schedule);
    connect(&m_autosave, &Autosave::failed, this, [&messages](const QString& cause) {
        messages.refuse(tr("No copy is kept against a crash, so save soon. %1").arg(cause));
    });
}

void DocumentSaver::save(const Then& then)
{
    const FileVersion& file = m_document.file();
    if (file.path.isEmpty()) {
        saveAs(then);
    } else if (!file.isOutdated()) {
        saveAt(file.path, then);
    } else {
        ask(m_window, m_kind.file.title,
            tr("%1 has been changed by another window or program since it was opened here. Saving over it would lose "
               "those changes.")
                .arg(inQuotes(QFileInfo(file.path).fileName())),
            {{QMessageBox::Save, [=, this] { saveAs(then); }, tr("Save as…")},
             {QMessageBox::Yes, [=, this] { saveAt(file.path, then); }, tr("Save over it")},
             {QMessageBox::Cancel}});
    }
}

void DocumentSaver::saveAs(const Then& then)
{
    saveAt(QFileInfo(m_document.file().path).fileName(), then);
}

void DocumentSaver::saveAt(const QString& path, const Then& then)
{
    finishTyping();
    platform::save(m_window, m_kind.file, path, [this, then](const QString& chosen) {
        if (saveTo(chosen) && then)
            then();
    });
}

bool DocumentSaver::saveTo(const QString& path)
{
    const Writer write = m_writer();
    const QString cause = write ? failureOf([&] { write(path); }) : tr("It is empty.");
    if (!cause.isEmpty()) {
        showWarning(m_window,
                    m_kind.notSaved + u' ' + tr("Your work is still here, and any earlier file is unchanged.") + "\n\n"
                        + cause);
        return false;
    }
    m_document.markSaved(FileVersion::at(path));
    rememberFile(path);
    return true;
}

void DocumentSaver::askBeforeLosing(const Then& then)
{
    finishTyping();
    if (!m_document.isModified())
        then();
    else
        ask(m_window, tr("Unsaved work"), m_kind.unsaved,
            {{QMessageBox::Save, [this, then] { save(then); }}, {QMessageBox::Discard, then}, {QMessageBox::Cancel}});
}

} // namespace lab
