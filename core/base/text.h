// Small helpers for the sentences that the program writes.
#pragma once

#include <QCoreApplication>
#include <QString>

namespace lab {

/// Translates a message outside a QObject, in the context "lab". A count `n` takes the place of "%n". In English it
/// also chooses between the forms of "token(s)" and "(was|were)", here and in any class's own `tr`.
QString tr(const char* text, const char* disambiguation = nullptr, int n = -1);

/// For `arg(a, b, …)`, which fills every place in one pass and so never expands a "%1" in a user's text.
inline QString num(qint64 number)
{
    return QString::number(number);
}

/// "599,040"
QString groupedText(qint64 number);
/// "599 kB"
QString bytesText(qint64 bytes);

/// A user's text in quotation marks. Right-to-left text is isolated, or it would reorder the sentence around it.
inline QString inQuotes(const QString& text, qsizetype longest = 40)
{
    const qsizetype cut = text.size() > longest && text[longest].isLowSurrogate() ? longest - 1 : longest;
    QString shown = text.size() > longest ? text.left(cut) + u'…' : text;
    shown.replace(u'\n', u'↵');
    if (shown.isRightToLeft())
        shown = QChar(0x2068) + shown + QChar(0x2069);
    return u'“' + shown + u'”';
}

/// Keeps "<.01", "−2" and a short vector on one line where text wraps. A long vector may break after every third
/// number.
QString withNumbersUnbroken(QString text);

inline QString shapeText(qint64 rows, qint64 cols)
{
    return num(rows) + u'×' + num(cols);
}

} // namespace lab
