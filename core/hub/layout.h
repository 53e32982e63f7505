// Where a repository's files go in the cache, and which names are safe to use in those paths.
#pragma once

#include <QString>

namespace lab::hub {

bool isCommit(const QString& text);
/// A git blob's SHA-1, or a large file's SHA-256.
bool isChecksum(const QString& text);
/// Whatever a mirror names a file by, as long as it is a safe name for one.
bool isEtag(const QString& text);
/// Plain names joined by slashes, which can't lead out of a folder on any system.
bool isSafePath(const QString& path);
/// "main" if it is empty. Throws an Error unless it can be a branch, a tag or a commit.
QString checkedRevision(const QString& revision);

class Layout {
public:
    /// Throws an Error unless the name is a model's.
    explicit Layout(const QString& name);

    QString ref(const QString& revision) const { return inside("refs/" + revision); }
    QString snapshot(const QString& commit) const { return inside("snapshots/" + commit); }
    QString absences(const QString& commit) const { return inside(".no_exist/" + commit); }
    QString blob(const QString& etag) const { return inside("blobs/" + etag); }

    // These two differ from Python's names on purpose. Its empty lock files stay behind, and QLockFile would take them
    // as held; and without a common lock, the two programs must not write to the same partial file.
    QString lock(const QString& etag) const { return m_root + "/.locks/" + m_folder + u'/' + etag + ".lab"; }
    QString partial(const QString& etag) const { return blob(etag) + ".lab.incomplete"; }

private:
    QString inside(const QString& path) const { return m_root + u'/' + m_folder + u'/' + path; }

    QString m_root;
    QString m_folder;
};

} // namespace lab::hub
