// A piece of work, its file and its undo stack. The work changes only by an undo command.
#pragma once

#include <QUndoStack>

namespace lab {

/// A file as it was when it was read or written.
struct FileVersion {
    QString path;
    QByteArray digest; ///< of its bytes; empty if it can't be read

    /// A link is no file, and gives none.
    static FileVersion at(const QString& path);
    /// Whether the file holds something else by now. One that is gone holds nothing that could be lost.
    bool isOutdated() const;
};

class Document : public QObject {
    Q_OBJECT

public:
    /// Changes to scratch work, such as the scene of a lesson's step, aren't worth a prompt to save them.
    enum State : std::uint8_t { Saved, Unsaved, Scratch };

    Document();
    Q_DISABLE_COPY_MOVE(Document)
    ~Document() override;

    QUndoStack& history() { return m_history; }
    /// Where the step with that index stands among those of all documents.
    qint64 orderOfStep(int index) const;

    /// Steps with the same key merge into one.
    static constexpr int neverMerges = -1;
    int newMergeKey() { return ++m_lastMergeKey; }

    bool isModified() const { return !m_scratch && !m_history.isClean(); }
    bool isScratch() const { return m_scratch; }

    const FileVersion& file() const { return m_file; }
    /// From here on, changes are the user's own work, even if they were scratch.
    void markSaved(const FileVersion& file);
    /// For work that is no longer what its file is for.
    void forgetFile();

Q_SIGNALS:
    /// The work or its file has changed. It is sent once the undo stack is in order, so a slot that throws harms
    /// nothing.
    void changed();
    /// Other work has been opened. It is sent before `changed`.
    void replaced();

protected:
    /// Begins an empty history, once the work has been put in place.
    void restart(const FileVersion& file, State state);

    /// One undo step that puts `after` in the place of `work`, unless they are the same.
    template <class Work>
    void push(const QString& label, Work& work, Work after, int mergeKey)
    {
        if (after != work)
            m_history.push(new Swap<Work>(label, work, std::move(after), mergeKey));
    }

private:
    class Command : public QUndoCommand {
    public:
        Command(const QString& label, int mergeKey);
        int id() const override { return m_mergeKey; }

        qint64 order;

    private:
        int m_mergeKey;
    };

    template <class Work>
    class Swap : public Command {
    public:
        Swap(const QString& label, Work& work, Work after, int mergeKey)
            : Command(label, mergeKey)
            , m_work(work)
            , m_before(work)
            , m_after(std::move(after))
        {
        }

        void redo() override { m_work = m_after; }
        void undo() override { m_work = m_before; }
        bool mergeWith(const QUndoCommand* other) override
        {
            const auto& later = dynamic_cast<const Swap&>(*other);
            m_after = later.m_after;
            order = later.order;
            setText(later.text());
            setObsolete(m_after == m_before);
            return true;
        }

    private:
        Work& m_work;
        Work m_before;
        Work m_after;
    };

    QUndoStack m_history;
    FileVersion m_file;
    bool m_scratch = false;
    int m_lastMergeKey = 0;
};

} // namespace lab
