#include "core/tables/left_out.h"

#include <QRegularExpression>

namespace lab {
namespace {

/// "[[1, 2], [3, 4]].T", "-[[1, 2]]" and "[[1, 2]] / d" aren't the matrices in their brackets.
bool operates(QStringView piece)
{
    static const QRegularExpression mark(
        R"([\])}]\s*(?:\.(?:[Tt]|mT)\b|\.transpose|\^\{?(?:T|\\top)|[/*@]\s*\w)|\](?:ᵀ|\.?'\s*;?\s*$))"
        R"(|(?:^|[=\s])[-−][\w.]*(?:\(?\[|\s*\\(?:begin|left))|\b(?:transpose|tri[lu]|softmax|exp)\s*\()");
    const auto isSign = [](QChar letter) { return QStringView(u".^/*@-−'ᵀ(").contains(letter); };
    return std::ranges::any_of(piece, isSign) && mark.match(piece.toString()).hasMatch();
}

constexpr qsizetype mostLetters = 400;

/// How many numbers a piece begins with, or 0 if it has anything else there.
qsizetype bareNumbersIn(QStringView piece)
{
    static const QRegularExpression gaps(R"([\s,;]+)");
    const QStringList cells = piece.left(mostLetters)
                                  .toString()
                                  .split(gaps, Qt::SkipEmptyParts)
                                  .mid(0, piece.size() > mostLetters ? 8 : -1);
    return std::ranges::all_of(cells, isNumber) ? cells.size() : 0;
}

/// The pieces of lines, between the cells that were taken, that the user has to hear of.
Cells piecesLeftOut(QStringView text, const TextTable& table)
{
    Cells taken{text.last(0)};
    for (const Cells* cells : {&table.rowLabels, &table.colLabels, &table.explained})
        std::ranges::copy(*cells, std::back_inserter(taken));
    for (const TextRow& row : table.rows)
        std::ranges::copy(row.cells, std::back_inserter(taken));
    std::ranges::sort(taken, {}, &QStringView::begin);

    Cells pieces;
    const QChar* reached = text.begin();
    for (const QStringView cell : taken) {
        for (const QStringView piece : QStringView(reached, std::max(reached, cell.begin())).tokenize(u'\n')) {
            const bool spelledOut = (piece.contains(u"inf") || isTrueOrFalse(piece)) && bareNumbersIn(piece) > 0;
            if (holdsNumber(piece) || spelledOut || operates(piece))
                pieces.push_back(piece);
        }
        reached = std::max(reached, cell.end());
    }
    return pieces;
}

/// One line of nothing but numbers is another table, and so are a column of them and two lines that each have several
/// in a row.
void refuseAnotherTable(QStringView text, const Cells& pieces)
{
    static const QRegularExpression run(
        R"((?:^|\s|,)[-−]?\d+(?:\.\d*)?(?:\s*[,;]\s*|\s+)[-−]?\d+(?:\.\d*)?(?:$|\s|,))");
    int runs = 0;
    const QChar* afterLone = nullptr; // the end of the last number that stood alone
    for (const QStringView piece : pieces) {
        const QString start = piece.left(mostLetters).trimmed().toString();
        const qsizetype bare = bareNumbersIn(piece);
        const bool column = bare > 0 && afterLone && QStringView(afterLone, piece.begin()) == u"\n";
        afterLone = bare > 0 ? piece.end() : nullptr;
        if (column || bare > 1 || (!start.startsWith(u'#') && run.match(start).hasMatch() && ++runs > 1))
            throw lineOf(piece, text).error(tr("these numbers are outside the matrix; take one table at a time"));
    }
}

QString withoutBrackets(QStringView piece)
{
    static const QRegularExpression ends(R"(^[\s\[\]{}(),;|]+|[\s\[{(,;|]+$)");
    return piece.left(mostLetters).toString().remove(ends).simplified();
}

} // namespace

QString noticeOnWhatIsLeftOut(QStringView text, const TextTable& table)
{
    constexpr qsizetype mostQuoted = 3;
    const Cells pieces = piecesLeftOut(text, table);
    refuseAnotherTable(text, pieces);
    QStringList quoted;
    for (qsizetype index = 0; index < std::min<qsizetype>(std::ssize(pieces), mostQuoted); ++index)
        quoted
            << tr("%1 in line %2").arg(inQuotes(withoutBrackets(pieces[index])), num(lineOf(pieces[index], text).line));
    if (const qsizetype more = std::ssize(pieces) - mostQuoted; more > 0)
        quoted << tr("%n more line(s) with numbers", nullptr, more);
    return pieces.empty() ? QString() : tr("Left out, as no part of the matrix: %1.").arg(quoted.join(", "));
}

} // namespace lab
