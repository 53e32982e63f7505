#include "ui/document/document.h"
#include "core/files/link.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>

namespace lab {

FileVersion FileVersion::at(const QString& path)
{
    if (linkKindOf(path))
        return {};
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha1);
    const bool read = !path.isEmpty() && file.open(QIODevice::ReadOnly) && hash.addData(&file);
    return {path.isEmpty() ? path : QFileInfo(path).absoluteFilePath(), read ? hash.result().toHex() : QByteArray()};
}

bool FileVersion::isOutdated() const
{
    const QByteArray now = at(path).digest;
    return !now.isEmpty() && now != digest;
}

Document::Command::Command(const QString& label, int mergeKey)
    : QUndoCommand(label.simplified().replace(u'&', "&&")) // the label goes into a menu
    , order([] {
        static qint64 count = 0;
        return ++count;
    }())
    , m_mergeKey(mergeKey)
{
}

Document::Document()
{
    connect(&m_history, &QUndoStack::indexChanged, this, &Document::changed);
}

Document::~Document()
{
    m_history.disconnect(); // it would announce its own end
}

qint64 Document::orderOfStep(int index) const
{
    return dynamic_cast<const Command&>(*m_history.command(index)).order;
}

void Document::restart(const FileVersion& file, State state)
{
    m_file = file;
    m_scratch = state == Scratch;
    {
        const QSignalBlocker quiet(m_history);
        m_history.clear();
        if (state == Unsaved)
            m_history.resetClean();
    }
    Q_EMIT replaced();
    Q_EMIT changed();
}

void Document::markSaved(const FileVersion& file)
{
    m_file = file;
    m_scratch = false;
    m_history.setClean();
    Q_EMIT changed();
}

void Document::forgetFile()
{
    m_file = {};
    Q_EMIT changed();
}

} // namespace lab
