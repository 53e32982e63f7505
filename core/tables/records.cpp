#include "core/tables/records.h"

#include "core/tables/table_cells.h"

#include <QRegularExpression>

namespace lab {
namespace {

class RecordReader {
    Q_DECLARE_TR_FUNCTIONS(lab::RecordReader)

public:
    RecordReader(QString text, QChar separator, int line)
        : m_text(std::move(text))
        , m_separator(separator)
        , m_line(line)
    {
    }

    bool atEnd() const { return m_at >= m_text.size(); }

    TextRecord next()
    {
        TextRecord record{m_line};
        for (bool more = true; more; ++m_at) {
            const std::optional<Field> quoted = quotedField();
            record.fields.push_back(quoted ? *quoted : plainField());
            more = !atEnd() && m_text[m_at] == m_separator;
        }
        ++m_line;
        return record;
    }

private:
    bool endsField(qsizetype at) const
    {
        return at >= m_text.size() || m_text[at] == m_separator || m_text[at] == u'\n';
    }

    qsizetype pastSpaces(qsizetype at) const
    {
        while (!endsField(at) && m_text[at].isSpace())
            ++at;
        return at;
    }

    Field plainField()
    {
        const qsizetype start = m_at;
        while (!endsField(m_at))
            ++m_at;
        return {m_text.sliced(start, m_at - start)};
    }

    /// Nothing unless quotation marks enclose the whole field: a typed text may well begin with a quotation.
    std::optional<Field> quotedField()
    {
        const qsizetype open = pastSpaces(m_at);
        if (endsField(open) || m_text[open] != u'"')
            return std::nullopt;
        const qsizetype close = open + closingQuote(QStringView(m_text).sliced(open));
        if (close < open)
            throw TextRow{m_line}.error(tr("a quotation mark opens a cell and is never closed"));
        if (!endsField(pastSpaces(close + 1)))
            return std::nullopt;
        QString text = m_text.sliced(open + 1, close - open - 1);
        m_at = pastSpaces(close + 1);
        m_line += static_cast<int>(text.count(u'\n'));
        return Field{text.replace("\"\"", "\""), true};
    }

    QString m_text;
    QChar m_separator;
    int m_line;
    qsizetype m_at = 0;
};

/// "Compared text" names the column compared_text.
QString keyOfColumn(const QString& name)
{
    static const QRegularExpression others(R"([\W_])", QRegularExpression::UseUnicodePropertiesOption);
    return name.toLower().remove(others);
}

struct Header {
    int line = 0;
    QChar separator;
    QStringList keys;
    QStringList missing;
};

/// The line and the separator that name most of the columns. Titles may stand above it.
Header findHeader(const QStringList& lines, const QStringList& columns)
{
    constexpr int linesTried = 50;
    Header best{.missing = columns};
    for (int line = 0; line < std::min<qsizetype>(lines.size(), linesTried); ++line) {
        for (const QChar separator : QStringView(u"\t,;|")) {
            Header header{line + 1, separator, lines[line].split(separator), columns};
            std::ranges::transform(header.keys, header.keys.begin(), keyOfColumn);
            header.missing.removeIf([&](const QString& column) { return header.keys.contains(keyOfColumn(column)); });
            if (header.missing.size() < best.missing.size())
                best = header;
        }
    }
    if (!best.missing.isEmpty())
        throw Error(tr("the table needs a header line with the columns %1, parted by commas, semicolons or tabs; it "
                       "lacks %2")
                        .arg(columns.join(", "), best.missing.join(", ")));
    for (const QString& column : columns) {
        if (best.keys.count(keyOfColumn(column)) > 1)
            throw TextRow{best.line}.error(tr("the column %1 is there twice").arg(column));
    }
    return best;
}

} // namespace

std::vector<TextRecord> parseRecords(const QString& table, const QStringList& columns)
{
    const QStringList lines = table.split(lineEnd());
    const Header header = findHeader(lines, columns);
    const auto lastNamed = std::ranges::find_if_not(header.keys.rbegin(), header.keys.rend(), &QString::isEmpty);
    const std::ptrdiff_t width = header.keys.rend() - lastNamed;

    std::vector<TextRecord> records;
    for (RecordReader reader(lines.sliced(header.line).join(u'\n'), header.separator, header.line + 1);
         !reader.atEnd();) {
        const TextRecord row = reader.next();
        const auto isBlank = [](const Field& field) { return field.text.trimmed().isEmpty(); };
        const auto isRule = [](const Field& field) { return consistsOf(field.text.trimmed(), u"-:`"); };
        if (std::ranges::all_of(row.fields, isRule)) // of Markdown, or blank
            continue;
        const std::ptrdiff_t count = std::ssize(row.fields);
        if (count < width || !std::all_of(row.fields.begin() + width, row.fields.end(), isBlank))
            throw TextRow{row.line}.error(
                tr("it has %n cell(s), and the header %1", nullptr, count).arg(width)
                + (count > width ? tr("; put a text with %1 in it in quotation marks").arg(inQuotes(header.separator))
                                 : QString()));
        TextRecord& record = records.emplace_back(TextRecord{row.line});
        for (const QString& column : columns)
            record.fields.push_back(row.fields[header.keys.indexOf(keyOfColumn(column))]);
    }
    return records;
}

} // namespace lab
