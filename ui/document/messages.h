// What the window has to say: why the last action was refused, and what it had to note.
#pragma once

#include <QObject>
#include <QStringList>
#include <functional>

namespace lab {

class Messages : public QObject {
    Q_OBJECT

public:
    /// What one click can do about a refusal or a notice.
    struct Remedy {
        QString text;
        std::function<void()> action;
    };

    /// Why the last action was refused, or else why the scene has no numbers.
    const QString& refusal() const { return m_refusal.isEmpty() ? m_failure : m_refusal; }
    const QStringList& notices() const { return m_notices; }
    const Remedy& remedy() const { return m_remedy; }

    /// These last until the work changes.
    void refuse(const QString& reason);
    void tell(const QStringList& notices);
    void tell(const QString& notice) { tell(QStringList{notice}); }
    /// Goes with what has just been said, and lasts as long.
    void offer(Remedy remedy);
    /// Returns whether the action succeeded. If it didn't, the user is told why.
    bool attempt(const std::function<void()>& action);

    /// Why the scene can't be evaluated, or nothing. It outlasts refusals and notices.
    void setFailure(const QString& failure);

Q_SIGNALS:
    void changed();

private:
    QString m_refusal;
    QString m_failure;
    QStringList m_notices;
    Remedy m_remedy;
};

} // namespace lab
