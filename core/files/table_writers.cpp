#include "core/files/table_writers.h"

#include "core/base/error.h"
#include "core/base/limits.h"

#include <QHash>
#include <QtEndian>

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

QByteArray byteOrderMarkFor(const QString& text)
{
    return text.toUtf8().size() == text.size() ? "" : "\xEF\xBB\xBF";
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

void writeLines(const OutgoingTable& table, QChar separator, const std::function<void(const QString&)>& write)
{
    QString line = fieldOf(table.corner);
    for (const QString& label : table.colLabels) {
        line += separator + fieldOf(label);
        if (!table.words.isEmpty())
            line += separator + fieldOf(tr("%1: probability").arg(label));
    }
    write(line + u'\n');
    for (int row = 0; row < table.numbers.rows(); ++row) {
        line = fieldOf(table.rowLabels[row]);
        for (int col = 0; col < table.numbers.cols(); ++col) {
            if (!table.words.isEmpty())
                line += separator + fieldOf(table.words[row][col]);
            line += separator + (table.isHidden(row, col) ? "?" : everyDigitOf(table.numbers.at(row, col)));
        }
        write(line + u'\n');
    }
}

} // namespace

QString cellsText(const OutgoingTable& table)
{
    if (qint64{table.numbers.rows()} * table.numbers.cols() > limits::attentionNumbers)
        throw Error(
            tr("This matrix is %1, past the limit of 10 million numbers for the clipboard. Export it as CSV or .npy.")
                .arg(shapeText(table.numbers.rows(), table.numbers.cols())));
    QString text;
    writeLines(table, u'\t', [&](const QString& line) { text += line; });
    return text;
}

void writeCsv(const OutgoingTable& table, const WritePiece& write)
{
    QString labels = table.corner + table.rowLabels.join(QString()) + table.colLabels.join(QString());
    for (const QStringList& row : table.words)
        labels += row.join(QString());
    write(byteOrderMarkFor(labels));
    writeLines(table, u',', [&](const QString& line) { write(line.toUtf8()); });
}

QByteArray csvOf(const QList<QStringList>& rows)
{
    QString text;
    for (QStringList row : rows) {
        std::ranges::transform(row, row.begin(), fieldOf);
        text += row.join(u',') + u'\n';
    }
    return byteOrderMarkFor(text) + text.toUtf8();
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
            text += " & " + (table.words.isEmpty() ? QString() : latexText(table.words[row][col]) + u' ')
                + latexCell(table, row, col);
        text += " \\\\\n";
    }
    const bool excludes = !table.mask.isNull() && (table.mask.roughTable().array() == 0).any();
    text += "\\end{tabular}\n\\caption{" + latexText(table.caption + (excludes ? tr(" × is excluded.") : QString()))
        + "}\n\\end{table}\n";
    if (std::ranges::any_of(text, [](QChar letter) { return letter.unicode() > 0xff; }))
        text.prepend("% " + tr("Some labels need XeLaTeX or LuaLaTeX, and a font that has their letters.") + u'\n');
    return text;
}

void writeNpy(const OutgoingTable& table, const WritePiece& write)
{
    constexpr int headerBytes = 128; // a multiple of 64, of which the magic, the version and the length take 10
    const QByteArray header = QString("{'descr': '<f8', 'fortran_order': False, 'shape': (%1, %2), }")
                                  .arg(num(table.numbers.rows()), num(table.numbers.cols()))
                                  .toLatin1()
                                  .leftJustified(headerBytes - 11)
        + '\n';
    write(QByteArray("\x93NUMPY\x01\x00", 8) + static_cast<char>(header.size()) + '\0' + header);
    constexpr qsizetype each = sizeof(double);
    QByteArray bytes(table.numbers.cols() * each, 0);
    for (int row = 0; row < table.numbers.rows(); ++row) {
        for (int col = 0; col < table.numbers.cols(); ++col)
            qToLittleEndian(table.isHidden(row, col) ? std::numeric_limits<double>::quiet_NaN()
                                                     : table.numbers.at(row, col),
                            bytes.data() + (col * each));
        write(bytes);
    }
}

} // namespace lab
