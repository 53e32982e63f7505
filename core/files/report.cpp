#include "core/files/report.h"

#include "core/base/json.h"
#include "core/explanation/remarks.h"
#include "core/explanation/whole_words.h"
#include "core/explanation/words.h"

namespace lab {
namespace {

/// Given numbers have no tokens that would name their rows.
QByteArray labelsJson(const Plan& plan)
{
    const auto texts = [](const Tokens& tokens) {
        QJsonArray all;
        for (const Token& token : tokens)
            all << token.text;
        return all;
    };
    return jsonText(QJsonObject{{"rows", texts(plan.second)}, {"cols", texts(plan.first)}});
}

QByteArray tokensJson(const Tokens& tokens)
{
    QByteArrayList items;
    for (const Token& token : tokens) {
        QJsonObject object{{"text", token.text}, {"id", token.id}};
        if (token.id == unknownId)
            object["untrained"] = true;
        if (token.added)
            object["added"] = true;
        items << jsonText(object);
    }
    return jsonList(items);
}

/// A matrix as it is printed.
struct Printed {
    Grid grid;
    Grid mask;
    NumberStyle style;
    std::optional<std::pair<Words, Words>> words; ///< of its rows and its columns
};

Printed printedOf(const Sheet& sheet, const MatrixId& id, bool byWords)
{
    const bool masked = id.stage == Stage::Shares || id.stage == Stage::Exponentials;
    Printed printed{sheet.grid(id), masked ? sheet.grid(id.place[Stage::Mask]) : Grid(), sheet.styleOf(id)};
    if (byWords && id.stage == Stage::Shares) {
        const Entry entry = sheet.plan().catalog.at(id);
        const auto& [rows, cols]
            = printed.words.emplace(wholeWordsOf(sheet.plan(), entry.rows), wholeWordsOf(sheet.plan(), entry.cols));
        printed.grid = sharesByWords(printed.grid, rows, cols, sheet.arithmetic());
        printed.mask = anyByWords(printed.mask, rows, cols);
    }
    return printed;
}

QByteArray wordsJson(const Plan& plan, Axis tokens)
{
    QJsonArray texts;
    for (const Word& word : wholeWordsOf(plan, tokens))
        texts << word.text;
    return jsonText(texts);
}

void writeTable(QIODevice& out, const Sheet& sheet, const ShownMatrix& shown, bool byWords)
{
    const Plan& plan = sheet.plan();
    const Entry entry = plan.catalog.at(shown.id);
    const auto [grid, mask, style, words] = printedOf(sheet, shown.id, byWords);
    const QStringList rowLabels = words ? uniqueLabelsOf(words->first) : axisLabels(plan, entry.rows);
    const QStringList colLabels = words ? uniqueLabelsOf(words->second) : axisLabels(plan, entry.cols);

    constexpr int header = -1;
    const auto cellsOf = [&](int row) {
        QStringList cells{row == header ? QString() : rowLabels[row]};
        for (int col = 0; col < grid.cols(); ++col)
            cells << (row == header                                     ? colLabels[col]
                          : !mask.isNull() && mask.rough(row, col) == 0 ? "0"
                                                                        : formatNumber(grid.at(row, col), style));
        return cells;
    };

    QList<qsizetype> widths(grid.cols() + 1);
    for (int row = header; row < grid.rows(); ++row) {
        const QStringList cells = cellsOf(row);
        for (qsizetype col = 0; col < cells.size(); ++col)
            widths[col] = std::max(widths[col], cells[col].size());
    }
    writeResult(out, (shown.key + " (" + shapeText(grid.rows(), grid.cols()) + ")\n").toUtf8());
    for (int row = header; row < grid.rows(); ++row) {
        const QStringList cells = cellsOf(row);
        QString line = cells.first().leftJustified(widths.first());
        for (qsizetype col = 1; col < cells.size(); ++col)
            line += cells[col].rightJustified(widths[col] + 2);
        writeResult(out, line.toUtf8() + '\n');
    }
}

void writeJsonRows(QIODevice& out, const Grid& grid, bool paper)
{
    for (int row = 0; row < grid.rows(); ++row) {
        Table numbers = grid.row(row).table();
        if (paper) // a fraction such as 1/3
            numbers = numbers.unaryExpr([](double value) { return roundDecimal(value, 7); });
        writeResult(out, (row == 0 ? "[\n  " : ",\n  ") + jsonRow(numbers.row(0)));
    }
    writeResult(out, grid.rows() == 0 ? "[]" : "\n]");
}

} // namespace

std::vector<ShownMatrix> resolveNames(const Plan& plan, const QStringList& names)
{
    QStringList asked = names;
    if (asked.isEmpty())
        asked = plan.catalog.has(HeadId{}[Stage::Output]) ? QStringList{"shares", "output"} : QStringList{"shares"};
    std::vector<ShownMatrix> shown;
    for (const QString& name : asked) {
        const MatrixId parsed = parseName(name);
        for (const MatrixId& id : plan.catalog.expand(parsed)) {
            const QString key = parsed.hasWildcard() ? fullName(id) : name;
            if (std::ranges::count(shown, key, &ShownMatrix::key) == 0)
                shown.push_back({key, id});
        }
    }
    return shown;
}

int paperDecimalsOf(const View& view)
{
    return view.paper && view.decimals ? *view.decimals : Arithmetic().decimals;
}

void writeResult(QIODevice& out, const QByteArray& bytes)
{
    if (out.write(bytes) != bytes.size())
        throw Error(tr("The result can’t be written: %1").arg(out.errorString()));
}

void writeTables(QIODevice& out, const Trace& trace, Arithmetic arithmetic, const std::vector<ShownMatrix>& shown,
                 bool byWords)
{
    for (const ShownMatrix& one : shown) {
        if (&one != shown.data())
            writeResult(out, "\n");
        writeTable(out, Sheet(trace, arithmetic), one, byWords);
    }
}

void writeJson(QIODevice& out, const Trace& trace, Arithmetic arithmetic, const std::vector<ShownMatrix>& shown,
               bool byWords)
{
    const Plan& plan = trace.plan();
    QByteArray head = "{\"tokens\": " + tokensJson(plan.first);
    const auto add = [&](const char* key, const QByteArray& value) { head += ",\n" + jsonText(key) + ": " + value; };
    add("second_tokens", tokensJson(plan.scene.isGiven() ? Tokens() : plan.second));
    if (plan.scene.isGiven())
        add("labels", labelsJson(plan));
    if (plan.model->isDesigned())
        add("coordinates",
            jsonText(QJsonArray::fromStringList(plan.model->coordinates.first(plan.architecture().valueSize))));
    if (plan.architecture().classifies())
        add("classes", jsonText(QJsonArray::fromStringList(plan.model->classes)));
    if (byWords) {
        add("words", wordsJson(plan, {Axis::First, static_cast<int>(plan.first.size())}));
        add("second_words", wordsJson(plan, {Axis::Second, static_cast<int>(plan.second.size())}));
    }
    add("matrices", "{");
    writeResult(out, head);
    for (const ShownMatrix& one : shown) {
        const Grid grid = printedOf(Sheet(trace, arithmetic), one.id, byWords).grid;
        writeResult(out, (&one == shown.data() ? "\n" : ",\n") + jsonText(one.key) + ": ");
        writeJsonRows(out, grid, arithmetic.paper);
    }
    writeResult(out, "}}\n");
}

QStringList noticesFor(const Trace& trace, Arithmetic arithmetic, const std::vector<ShownMatrix>& shown)
{
    const Plan& plan = trace.plan();
    QStringList notices = plan.notices;
    if (plan.lacksMask() && std::ranges::count(shown, MatrixId{Stage::Logits}, &ShownMatrix::id) > 0)
        notices << maskAdvice(*plan.model);
    std::set<HeadId> heads;
    for (const ShownMatrix& one : shown) {
        const bool afterSoftmax = one.id.stage >= Stage::Mask && one.id.stage <= Stage::Output;
        if (!afterSoftmax || !heads.insert(one.id.place).second)
            continue;
        const QString place = placeName(plan, one.id);
        const HeadId head = one.id.place;
        const Sheet sheet(trace, arithmetic);
        QStringList remarks = sheet.remarks(head);
        if (std::ranges::any_of(shown, [&](const ShownMatrix& other) {
                return other.id == head[Stage::Exponentials] || other.id == head[Stage::Totals];
            }))
            remarks += shiftRemarks(sheet, head);
        remarks.removeDuplicates();
        for (const QString& remark : std::as_const(remarks))
            notices << (place.isEmpty() ? remark : place + ": " + remark);
    }
    return notices;
}

} // namespace lab
