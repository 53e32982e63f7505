#include "ui/inspector/explanation_html.h"

#include "core/base/text.h"
#include "ui/theme/theme.h"

namespace lab {
namespace {

QString tinted(const QString& html, const QColor& colour)
{
    return "<span style='color:" + colour.name() + "'>" + html + "</span>";
}

QString link(const QString& target, const QString& html, const QColor& colour)
{
    return "<a href='" + target + "' style='text-decoration:none; color:" + colour.name() + "'>" + html + "</a>";
}

QString termHtml(const Term& term)
{
    QString text = term.text.toHtmlEscaped().replace(u' ', "&nbsp;");
    if (!term.cell)
        return text;
    const QColor own = theme().titleColour(term.cell->matrix.stage);
    return link(linkTo(*term.cell), term.value ? text : "<b>" + text + "</b>",
                own == theme().text ? theme().accentText : own);
}

QString formulaHtml(const Formula& formula)
{
    QString html;
    for (const Term& term : formula)
        html += (html.isEmpty() || html.endsWith(u'(') || term.text.startsWith(u')') ? "" : " ") + termHtml(term);
    return html;
}

QString paragraph(const QString& html, int above = 3, int indent = 17)
{
    return "<p style='margin:" + num(px(above)) + "px 0 0 " + num(px(indent)) + "px'>" + html + "</p>";
}

QString cell(const QString& html, bool right = true, const QString& style = {})
{
    return "<td align='" + QString(right ? "right" : "left") + "' style='white-space:nowrap; padding:" + num(px(2))
        + "px 4px;" + style + "'>" + html + "</td>";
}

QString table(const QString& rows)
{
    return "<table width='99%' cellspacing='0' style='border-collapse:collapse; margin-top:3px'>" + rows + "</table>";
}

QString label(const QString& text)
{
    constexpr qsizetype longest = 10;
    const bool cut = text.size() > longest + 1 && !text[longest].isLowSurrogate();
    return (cut ? text.left(longest) + u'…' : text).toHtmlEscaped();
}

QString totalRule()
{
    return "font-weight:600; border-top:1px solid " + theme().faint.name();
}

QString resultHtml(const Equation& equation)
{
    return equation.relation() + "&nbsp;" + equation.result.text.toHtmlEscaped();
}

QString equationHtml(const Equation& equation)
{
    if (equation.addends.size() == 1)
        return paragraph(formulaHtml(equation.addends.front().formula) + u' ' + resultHtml(equation));
    QString rows;
    for (const Addend& addend : equation.addends) {
        const bool rest = std::ranges::none_of(addend.formula, [](const Term& term) { return term.cell.has_value(); });
        const QString name = rest ? link(moreLink, label(addend.label), theme().accentText)
                                  : tinted(label(addend.label), theme().muted);
        const QString formula = formulaHtml(addend.formula);
        rows += "<tr>" + cell(name, false) + cell(addend.subtotal.isEmpty() ? QString() : formula)
            + cell(addend.subtotal.isEmpty() ? formula : addend.subtotal) + "</tr>";
    }
    return table(rows + "<tr>" + cell(tr("sum"), false, totalRule()) + cell({}, true, totalRule())
                 + cell(resultHtml(equation), true, totalRule()) + "</tr>");
}

QString softmaxHtml(const std::vector<ShareRow>& shares)
{
    const QString heading = "font-size:" + num(px(12)) + "px; color:" + theme().muted.name();
    QString rows = "<tr>" + cell({}) + cell(tr("score"), true, heading) + cell(tr("e^score"), true, heading)
        + cell(tr("share"), true, heading) + "</tr>";
    for (const ShareRow& row : shares) {
        const QString style = &row == &shares.back() ? totalRule()
            : row.selected                           ? "background-color:" + theme().highlight.name()
                                                     : QString();
        rows += "<tr>" + cell(label(row.label), false, style);
        for (const Term* term : {&row.score, &row.power, &row.share}) {
            const QString text = term->text.toHtmlEscaped();
            rows
                += cell(term->cell ? link(linkTo(*term->cell), text, term->value ? theme().text : theme().muted) : text,
                        true, style);
        }
        rows += "</tr>";
    }
    return table(rows);
}

QString sectionHtml(const Section& section, int number, bool unfolded)
{
    QString html;
    if (!section.heading.isEmpty())
        html += paragraph("<b>" + (number > 0 ? num(number) + "&nbsp; " : QString()) + section.heading.toHtmlEscaped()
                              + "</b>",
                          number == 1 ? 2 : 9, 0);

    auto equation = section.equations.begin();
    QString sources = formulaHtml(section.sources);
    if (section.foldable && equation != section.equations.end() && equation->addends.size() > 1) {
        const QString toggle = unfolded ? tr("hide") : tr("how?");
        sources += u' ' + resultHtml(*equation) + u' '
            + link(unfoldLink, QString(toggle).replace(u' ', "&nbsp;"), theme().accentText);
        equation += unfolded ? 0 : 1;
    }
    if (!sources.isEmpty())
        html += paragraph(sources);
    for (; equation != section.equations.end(); ++equation)
        html += equationHtml(*equation);

    if (!section.note.isEmpty())
        html += paragraph(section.heading.isEmpty() ? section.note.toHtmlEscaped()
                                                    : tinted(section.note.toHtmlEscaped(), theme().muted),
                          4, section.heading.isEmpty() ? 0 : 17);
    if (!section.table.empty()) // after the note, which says how to read it
        html += softmaxHtml(section.table);
    return html;
}

} // namespace

QString explanationHtml(const Explanation& explanation, bool unfolded)
{
    QString html;
    int number = 0;
    for (const Section& section : explanation.sections)
        html += sectionHtml(
            section, explanation.sections.size() > 1 && !explanation.sections.front().heading.isEmpty() ? ++number : 0,
            unfolded);
    return html + paragraph(tinted(explanation.note.toHtmlEscaped(), theme().muted), 11, 0);
}

QString linkTo(const Cell& cell)
{
    return "cell:" + fullName(cell.matrix) + u'/' + num(cell.row) + u'/' + num(cell.col);
}

std::optional<Cell> cellOfLink(const QUrl& link)
{
    const QStringList parts = link.path().split(u'/');
    if (link.scheme() != "cell" || parts.size() != 3)
        return std::nullopt;
    return Cell{parseName(parts[0]), parts[1].toInt(), parts[2].toInt()};
}

} // namespace lab
