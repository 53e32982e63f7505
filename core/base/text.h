// Small helpers for the sentences that the program writes.
#pragma once

#include <QCoreApplication>
#include <QString>

namespace lab {

/// Translates a message outside a QObject.
inline QString tr(const char* message)
{
    return QCoreApplication::translate("lab", message);
}

/// For `arg(a, b, …)`, which fills every place in one pass and so never expands a "%1" in a user's text.
inline QString num(qint64 number)
{
    return QString::number(number);
}

/// A user's text in quotation marks. Right-to-left text is isolated, or it would reorder the sentence around it.
inline QString inQuotes(const QString& text)
{
    constexpr qsizetype longest = 40;
    const qsizetype cut = text.size() > longest && text[longest].isLowSurrogate() ? longest - 1 : longest;
    QString shown = text.size() > longest ? text.left(cut) + u'…' : text;
    shown.replace(u'\n', u'↵');
    if (shown.isRightToLeft())
        shown = QChar(0x2068) + shown + QChar(0x2069);
    return u'“' + shown + u'”';
}

inline QString shapeText(qint64 rows, qint64 cols)
{
    return num(rows) + u'×' + num(cols);
}

} // namespace lab
