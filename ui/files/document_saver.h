// Everything that keeps one document from being lost: Save, the questions before it goes, and its copy against a crash.
#pragma once

#include "ui/document/messages.h"
#include "ui/files/autosave.h"
#include "ui/platform/platform.h"

namespace lab {

class DocumentSaver : public QObject {
    Q_OBJECT

public:
    /// Holds the work as a value, so it can run on any thread. It is empty for work that no file can hold yet.
    using Writer = std::function<void(const QString& path)>;
    using Then = std::function<void()>;

    struct Kind {
        platform::FileKind file;
        QString unsaved;  ///< the question about unsaved changes
        QString notSaved; ///< what a failure begins with
    };

    DocumentSaver(Document& document, Kind kind, std::function<Writer()> writer, Messages& messages, QWidget* window);

    /// `then` is called once the work is saved.
    void save(const Then& then = {});
    void saveAs(const Then& then = {});
    /// Returns whether it was saved. If not, the user is told why.
    bool saveTo(const QString& path);

    /// Calls `then` at once if nothing is unsaved, and else once the user has saved the work or let it go.
    void askBeforeLosing(const Then& then);

    Autosave& autosave() { return m_autosave; }

private:
    void saveAt(const QString& path, const Then& then);

    Document& m_document;
    Kind m_kind;
    std::function<Writer()> m_writer;
    QWidget* m_window;
    Autosave m_autosave;
};

} // namespace lab
