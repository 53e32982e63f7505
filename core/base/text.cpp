#include "core/base/text.h"

#include <QLocale>
#include <QRegularExpression>
#include <QTranslator>

namespace lab {
namespace {

/// Chooses the English forms in a message that has a count.
class EnglishPlurals : public QTranslator {
public:
    using QTranslator::QTranslator;

    bool isEmpty() const override { return false; }

    QString translate(const char*, const char* text, const char*, int n) const override
    {
        if (n < 0)
            return {};
        static const QRegularExpression forms(R"(\(([^()|]*)\|([^()|]*)\))");
        return QString::fromUtf8(text).replace("(s)", "(|s)").replace(forms, n == 1 ? "\\1" : "\\2");
    }
};

/// Qt asks the newest translator first, so any translation that is loaded later ranks above this one. It shares a file
/// with `tr`, because a linker leaves out a library's files that nothing calls.
void installEnglishPlurals()
{
    QCoreApplication::installTranslator(new EnglishPlurals(QCoreApplication::instance()));
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(installEnglishPlurals)

QString tr(const char* text, const char* disambiguation, int n)
{
    return QCoreApplication::translate("lab", text, disambiguation, n);
}

QString groupedText(qint64 number)
{
    return QLocale(QLocale::English).toString(number);
}

QString bytesText(qint64 bytes)
{
    if (bytes < 1000)
        return tr("%n byte(s)", nullptr, static_cast<int>(bytes));
    const int digits = static_cast<int>(num(bytes).size());
    return QLocale(QLocale::English).formattedDataSize(bytes, (3 - (digits % 3)) % 3, QLocale::DataSizeSIFormat);
}

QString withNumbersUnbroken(QString text)
{
    constexpr qsizetype together = 3;
    static const QRegularExpression vector(R"(\((?:[−<]?[\d./?]+, )+(?:[−<]?[\d./?]+|…)\))");
    for (const QRegularExpressionMatch& match : vector.globalMatch(QString(text))) {
        const qsizetype gaps = match.capturedView().count(u' ');
        for (qsizetype at = match.capturedStart(), gap = 0; at < match.capturedEnd(); ++at) {
            if (text[at] == u' ' && (++gap % together != 0 || gaps <= together))
                text[at] = QChar::Nbsp;
        }
    }
    static const QRegularExpression sign(R"(([<−])(?=[\d.]))");
    return text.replace(sign, "\\1\u2060"); // a word joiner
}

} // namespace lab
