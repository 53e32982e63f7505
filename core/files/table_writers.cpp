#include "core/files/table_writers.h"

#include "core/base/error.h"

#include <QDataStream>
#include <QHash>
#include <QIODevice>
#include <QLocale>

namespace lab {
namespace {

QString fieldOf(QString label)
{
    if (const QString start = label.trimmed().left(1); !start.isEmpty() && QStringView(u"=+-@").contains(start))
        label.prepend(u'\'');
    // Readers guess the separator, so any that they might guess is quoted.
    const bool quoted = std::ranges::any_of(label, [](QChar c) { return QStringView(u",;\"\t\r\n").contains(c); });
    return quoted ? u'"' + label.replace(u'"', "\"\"") + u'"' : label;
}

QString latexText(const QString& text)
{
    // Empty braces keep signs from joining into dashes and quotation marks. Brackets and a star would be read as
    // arguments of the line break before them.
    static const QHash<QChar, QString> commands{{u'\\', "\\textbackslash{}"},
                                                {u'^', "\\textasciicircum{}"},
                                                {u'~', "\\textasciitilde{}"},
                                                {u'<', "\\textless{}"},
                                                {u'>', "\\textgreater{}"},
                                                {u'|', "\\textbar{}"},
                                                {u'"', "\\texttt{\\char34}"},
                                                {u'`', "\\textasciigrave{}"},
                                                {u'\'', "\\textquotesingle{}"},
                                                {u'-', "-{}"},
                                                {u'[', "{[}"},
                                                {u']', "{]}"},
                                                {u'*', "{*}"},
                                                {u'“', "``"},
                                                {u'”', "''"},
                                                {u'’', "'"},
                                                {u'…', "\\dots{}"},
                                                {u'␣', "\\textvisiblespace{}"},
                                                {u'↵', "$\\hookleftarrow$"},
                                                {u'→', "$\\rightarrow$"},
                                                {u'‹', "$\\langle$"},
                                                {u'›', "$\\rangle$"},
                                                {u'·', "$\\cdot$"},
                                                {u'×', "$\\times$"},
                                                {u'÷', "$\\div$"},
                                                {u'−', "$-$"},
                                                {u'√', "$\\surd$"},
                                                {u'ᵀ', "$^{\\mathsf{T}}$"},
                                                {QChar(0x2068), ""},
                                                {QChar(0x2069), ""}};
    QString escaped;
    for (const QChar letter : text)
        escaped += QStringView(u"#$%&_{}").contains(letter) ? u'\\' + QString(letter) : commands.value(letter, letter);
    return escaped;
}

QString latexCell(const OutgoingTable& table, int row, int col)
{
    if (table.isHidden(row, col))
        return "?";
    if (!table.mask.isNull() && table.mask.rough(row, col) == 0)
        return "$\\times$";
    return u'$' + formatNumber(table.numbers.at(row, col), table.style).replace(u'−', u'-').replace(u'<', "{<}") + u'$';
}

} // namespace

QString delimitedText(const OutgoingTable& table, char separator)
{
    const QChar between = QLatin1Char(separator);
    QString text = fieldOf(table.corner);
    for (const QString& label : table.colLabels)
        text += between + fieldOf(label);
    for (int row = 0; row < table.numbers.rows(); ++row) {
        text += u'\n' + fieldOf(table.rowLabels[row]);
        for (int col = 0; col < table.numbers.cols(); ++col)
            text += between + (table.isHidden(row, col) ? "?" : everyDigitOf(table.numbers.at(row, col)));
    }
    text += u'\n';
    return text;
}

QByteArray csvBytes(const OutgoingTable& table)
{
    const QString text = delimitedText(table, ',');
    QByteArray bytes = text.toUtf8();
    if (bytes.size() != text.size())
        bytes.prepend("\xEF\xBB\xBF");
    return bytes;
}

QString latexTable(const OutgoingTable& table)
{
    constexpr int mostCells = 64;
    const int rows = table.numbers.rows();
    const int cols = table.numbers.cols();
    if (rows > mostCells || cols > mostCells)
        throw Error(tr("A LaTeX table holds up to %1, and this matrix is %2. Export it as PDF or CSV.")
                        .arg(shapeText(mostCells, mostCells), shapeText(rows, cols)));

    QString text = "\\begin{table}\n\\centering\n\\begin{tabular}{l|" + QString(cols, u'r') + "}\n";
    for (const QString& label : table.colLabels)
        text += " & " + latexText(label);
    text += " \\\\\n\\hline\n";
    for (int row = 0; row < rows; ++row) {
        text += latexText(table.rowLabels[row]);
        for (int col = 0; col < cols; ++col)
            text += " & " + latexCell(table, row, col);
        text += " \\\\\n";
    }
    const bool excludes = !table.mask.isNull() && (table.mask.roughTable().array() == 0).any();
    text += "\\end{tabular}\n\\caption{" + latexText(table.caption + (excludes ? tr(" × is excluded.") : QString()))
        + "}\n\\end{table}\n";
    if (std::ranges::any_of(text, [](QChar letter) { return letter.unicode() > 0xff; }))
        text.prepend("% " + tr("Some labels need XeLaTeX or LuaLaTeX, and a font that has their letters.") + u'\n');
    return text;
}

QByteArray npyBytes(const OutgoingTable& table)
{
    constexpr int headerBytes = 128; // a multiple of 64, of which the magic, the version and the length take 10
    const QByteArray header = QString("{'descr': '<f8', 'fortran_order': False, 'shape': (%1, %2), }")
                                  .arg(num(table.numbers.rows()), num(table.numbers.cols()))
                                  .toLatin1()
                                  .leftJustified(headerBytes - 11)
        + '\n';
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out.writeRawData("\x93NUMPY\x01\x00", 8);
    out << static_cast<quint16>(header.size());
    out.writeRawData(header.constData(), static_cast<int>(header.size()));
    for (int row = 0; row < table.numbers.rows(); ++row) {
        for (int col = 0; col < table.numbers.cols(); ++col)
            out << (table.isHidden(row, col) ? std::numeric_limits<double>::quiet_NaN() : table.numbers.at(row, col));
    }
    return bytes;
}

} // namespace lab
