#include "core/tables/left_out.h"

#include <QRegularExpression>

namespace lab {
namespace {

/// "[[1, 2], [3, 4]].T" isn't the matrix in its brackets.
bool transposes(QStringView piece)
{
    static const QRegularExpression mark(R"([\])}]\s*(?:\.[Tt]\b|\.transpose|\^\{?(?:T|\\top)))");
    return (piece.contains(u'.') || piece.contains(u'^')) && mark.match(piece.toString()).hasMatch();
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
            if (holdsNumber(piece) || transposes(piece))
                pieces.push_back(piece);
        }
        reached = std::max(reached, cell.end());
    }
    return pieces;
}

/// One line of nothing but numbers is another table, and so are two lines that each have several in a row.
void refuseAnotherTable(QStringView text, const Cells& pieces)
{
    static const QRegularExpression bare(R"(^[\s,;]*(?:[-+−]?\d*\.?\d+\.?(?:e[-+]?\d+)?(?:[\s,;]+|$)){2,}+$)");
    static const QRegularExpression run(
        R"((?:^|\s|,)[-−]?\d+(?:\.\d*)?(?:\s*[,;]\s*|\s+)[-−]?\d+(?:\.\d*)?(?:$|\s|,))");
    int runs = 0;
    for (const QStringView piece : pieces) {
        const QString start = piece.left(400).trimmed().toString();
        if (bare.match(start).hasMatch() || (!start.startsWith(u'#') && run.match(start).hasMatch() && ++runs > 1))
            throw lineOf(piece, text).error(tr("these numbers are outside the matrix; take one table at a time"));
    }
}

QString withoutBrackets(QStringView piece)
{
    static const QRegularExpression ends(R"(^[\s\[\]{}(),;|]+|[\s\[{(,;|]+$)");
    return piece.left(400).toString().remove(ends).simplified();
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
