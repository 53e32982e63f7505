// What the window promises after any action, checked from outside it.
#pragma once

#include "tests/support/driver.h"

#include <QTemporaryDir>

namespace lab::test {

class Promises : public QObject {
public:
    /// It has to see the window's documents being opened and saved, so it is made before any action.
    explicit Promises(Driver& app);

    /// Throws an Error that names the first promise that is broken.
    void check();

    /// How often each promise had something to hold.
    int undone = 0;
    int asked = 0;
    int compared = 0;
    int searched = 0;

private:
    struct Watched {
        Document* document;
        std::function<QByteArray()> text;                     ///< of the work, without the view
        std::function<QByteArray(const QString&)> textOfFile; ///< the same of a file
        QByteArray opened;
        QByteArray kept; ///< as it was opened, or as its file has it
        QByteArray digest;
    };

    void checkUndo(const Watched& watched);
    void checkClosing();
    void checkNumbers(const Sheet& fresh);
    void checkHidden();
    QStringList whatGoesOut();

    Driver& m_app;
    std::array<Watched, 2> m_watched;
    QTemporaryDir m_exports;
};

} // namespace lab::test
