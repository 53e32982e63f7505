#include "core/base/json.h"

#include "core/base/decimal.h"
#include "core/base/file.h"
#include "core/base/file_kind.h"
#include "core/base/limits.h"

#include <QJsonDocument>
#include <QLocale>

namespace lab {
namespace {

QByteArray bracketed(char open, const QByteArrayList& items, char close)
{
    if (items.isEmpty())
        return QByteArray(1, open) + close;
    return open + QByteArray("\n  ") + items.join(",\n").replace('\n', "\n  ") + '\n' + close;
}

} // namespace

Error JsonValue::expected(const QString& kind) const
{
    if (m_value.isUndefined())
        return error(tr("is missing; expected %1").arg(kind));
    const QString found = m_value.isArray() ? tr("a list")
        : m_value.isObject()                ? tr("an object")
        : m_value.isString()                ? tr("the text %1").arg(inQuotes(m_value.toString()))
                                            : QString::fromUtf8(jsonText(m_value));
    return error(tr("expected %1, found %2").arg(kind, found));
}

QJsonObject JsonValue::toObject() const
{
    if (exists() && !m_value.isObject())
        throw expected(tr("an object in { }"));
    return m_value.toObject();
}

QJsonArray JsonValue::toArray() const
{
    if (exists() && !m_value.isArray())
        throw expected(tr("a list in [ ]"));
    return m_value.toArray();
}

JsonValue JsonValue::operator[](const QString& key) const
{
    return JsonValue(toObject().value(key), m_path.isEmpty() ? key : m_path + u'.' + key);
}

void JsonValue::allowOnly(const QStringList& known) const
{
    for (const QString& key : keys()) {
        if (!known.contains(key))
            throw error(tr("unknown key %1; the keys here are %2").arg(inQuotes(key), known.join(", ")));
    }
}

std::vector<JsonValue> JsonValue::items() const
{
    std::vector<JsonValue> all;
    for (const auto& item : toArray())
        all.emplace_back(item, m_path + u'[' + num(std::ssize(all)) + u']');
    return all;
}

bool JsonValue::toBool() const
{
    if (!m_value.isBool())
        throw expected(tr("true or false"));
    return m_value.toBool();
}

int JsonValue::toInt(int least, int most) const
{
    const double value = m_value.toDouble();
    if (!m_value.isDouble() || value != std::floor(value))
        throw expected(tr("a whole number"));
    if (value < least || value > most)
        throw error(tr("%1 is out of range (%2 to %3)").arg(QString::number(value, 'g', 12), num(least), num(most)));
    return static_cast<int>(value);
}

double JsonValue::toDouble() const
{
    if (!m_value.isDouble())
        throw expected(tr("a number"));
    return m_value.toDouble();
}

QString JsonValue::toString() const
{
    if (!m_value.isString())
        throw expected(tr("text in quotes"));
    return m_value.toString();
}

QStringList JsonValue::toStrings() const
{
    QStringList all;
    for (const JsonValue& item : items())
        all << item.toString();
    return all;
}

Table JsonValue::toTable(bool excludes) const
{
    const QJsonValue first = toArray().at(0);
    const QJsonArray rows = first.isDouble() || first.isBool() ? QJsonArray{QJsonValue(toArray())} : toArray();
    const qsizetype cols = rows.at(0).toArray().size();
    if (cols == 0)
        throw error(tr("expected rows of numbers, such as [[2, 1, 0]]"));
    for (qsizetype row = 0; row < rows.size(); ++row) {
        if (const qsizetype length = rows[row].toArray().size(); length != cols)
            throw error(tr("row %1 has %n numbers, but row 0 has %2", nullptr, length).arg(num(row), num(cols)));
    }

    Table table(rows.size(), cols);
    for (qsizetype row = 0; row < rows.size(); ++row) {
        const QJsonArray cells = rows[row].toArray();
        for (qsizetype col = 0; col < cols; ++col) {
            table(row, col) = cells[col].toDouble(std::numeric_limits<double>::infinity());
            if (excludes && (cells[col].isBool() || isExclusion(table(row, col)))) {
                table(row, col)
                    = cells[col].isBool() ? (cells[col].toBool() ? 1 : 0) : std::max(table(row, col), minusInfinity);
            } else if (std::abs(table(row, col)) > limits::magnitude) { // paths are made only for a cell that is wrong
                const JsonValue cell(cells[col], m_path + u'[' + num(row) + "][" + num(col) + u']');
                within(cell.path(), [value = cell.toDouble()] { checkMagnitude(value); });
            }
        }
    }
    return table;
}

int JsonValue::toChoice(std::span<const char* const> choices) const
{
    const QStringList names(choices.begin(), choices.end());
    const qsizetype index = m_value.isString() ? names.indexOf(m_value.toString()) : -1;
    if (index < 0)
        throw expected(tr("one of %1").arg(names.join(", ")));
    return static_cast<int>(index);
}

JsonValue parseJson(const QByteArray& bytes)
{
    checkIsText(bytes, tr("JSON text"));
    const QByteArray text = decodeText(bytes).toUtf8();
    if (text.trimmed().isEmpty())
        throw Error(tr("the file is empty"));

    QJsonParseError problem;
    const QJsonDocument document = QJsonDocument::fromJson(text, &problem);
    if (problem.error != QJsonParseError::NoError) {
        const QByteArray before = text.left(std::max(problem.offset - 1, 0));
        const QByteArray line = text.mid(before.lastIndexOf('\n') + 1, 200).split('\n').first();
        throw Error(tr("line %1 is not valid JSON (%2): %3")
                        .arg(num(before.count('\n') + 1), problem.errorString(),
                             inQuotes(QString::fromUtf8(line).simplified())));
    }
    return JsonValue(document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object()));
}

JsonValue readJsonFile(const QString& path)
{
    return parseJson(readFile(path, limits::sceneBytes));
}

void writeJsonFile(const QString& path, const QByteArray& text)
{
    if (text.size() > limits::sceneBytes)
        throw Error(tr("can’t be saved: it is past the limit of 128 MB, and could not be opened again"));
    writeFile(path, text);
}

void checkFormat(const JsonValue& root, const QString& kind, int format)
{
    if (!root["format"].exists())
        throw Error(tr("this is not a %1: it has no \"format\": 1").arg(kind));
    if (const int found = root["format"].toInt(1); found != format)
        throw Error(tr("this %1 is in format %2, from a newer Attention Lab; this one reads format %3")
                        .arg(kind, num(found), num(format)));
}

QByteArray jsonText(const QJsonValue& value)
{
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
}

QByteArray jsonRow(const Eigen::RowVectorXd& numbers)
{
    QByteArrayList cells;
    for (const double value : numbers)
        cells << QByteArray::number(value + 0.0, 'g', QLocale::FloatingPointShortest);
    return '[' + cells.join(", ") + ']';
}

QByteArray jsonText(const Table& numbers)
{
    QByteArrayList rows;
    for (const auto row : numbers.rowwise())
        rows << jsonRow(row);
    return jsonList(rows);
}

QByteArray jsonBlock(const JsonMembers& members)
{
    QByteArrayList lines;
    for (const auto& [key, text] : members)
        lines << jsonText(key) + ": " + text;
    return bracketed('{', lines, '}');
}

QByteArray jsonList(const QByteArrayList& items)
{
    return bracketed('[', items, ']');
}

} // namespace lab
