#include "ui/inspector/steps_layout.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace lab {
namespace {

using Word = StepsLayout::Word;
using Action = StepsLayout::Action;
using Words = QList<Word>;

double widthOf(const Word& word)
{
    return textWidth(StepsLayout::fontFor(word), word.text);
}

/// The room before a word; brackets hug what they hold.
double gapBetween(const Word& before, const Word& word)
{
    return before.text.endsWith(u'(') || word.text.startsWith(u')') ? 0 : px(4);
}

double widthOf(const Words& words)
{
    double width = 0;
    for (qsizetype i = 0; i < words.size(); ++i)
        width += widthOf(words[i]) + (i > 0 ? gapBetween(words[i - 1], words[i]) : 0);
    return width;
}

Words prose(const QString& text, const QColor& colour, QFont::Weight weight = QFont::Normal)
{
    Words words;
    for (const QString& word : text.split(u' ', Qt::SkipEmptyParts))
        words.append({word, colour, weight});
    return words;
}

Word wordOf(const Term& term, const QColor& colour)
{
    return {term.text, colour, QFont::Normal, term.cell ? Action::Follow : Action::None, term.cell};
}

Words wordsOf(const Formula& formula)
{
    Words words;
    for (const Term& term : formula) {
        const QColor own = term.cell ? theme().titleColour(term.cell->matrix.stage) : theme().text;
        words << wordOf(term, term.cell && own == theme().text ? theme().accentText : own);
        words.last().weight = term.cell && !term.value ? QFont::DemiBold : QFont::Normal;
    }
    return words;
}

Word resultOf(const Equation& equation)
{
    return {equation.relation() + u' ' + equation.result.text, theme().text};
}

class Setter {
    Q_DECLARE_TR_FUNCTIONS(lab::Setter)

public:
    explicit Setter(int width) : m_width(width) { m_layout.size = {1.0 * width, 0}; }

    StepsLayout finish()
    {
        m_layout.size.setHeight(m_y);
        return std::move(m_layout);
    }

    void addLine(const Words& words, int above, int indent)
    {
        if (words.isEmpty())
            return;
        m_y += px(above);
        double x = px(indent);
        for (qsizetype i = 0; i < words.size(); ++i) {
            const double width = std::min(widthOf(words[i]), 1.0 * (m_width - px(indent)));
            x += i > 0 ? gapBetween(words[i - 1], words[i]) : 0;
            if (x + width > m_width) {
                x = px(indent);
                m_y += m_line;
            }
            put(words[i], {x, m_y, width, m_line});
            x += width;
        }
        m_y += m_line;
    }

    void addSection(const Section& section, int number, bool unfolded)
    {
        const Theme& t = theme();
        addLine(prose((number > 0 ? num(number) + u' ' : QString()) + section.heading, t.text, QFont::DemiBold),
                m_y > 0 ? 9 : 0, 0);
        Words sources = wordsOf(section.sources);
        auto equation = section.equations.begin();
        if (section.foldable && equation != section.equations.end() && equation->addends.size() > 1) {
            sources << resultOf(*equation)
                    << Word{unfolded ? tr("hide") : tr("how?"), t.accentText, QFont::Normal, Action::Unfold};
            equation += unfolded ? 0 : 1;
        }
        addLine(sources, 2, indent);
        for (; equation != section.equations.end(); ++equation)
            addEquation(*equation);
        const bool alone = section.heading.isEmpty();
        addLine(prose(section.note, alone ? t.text : t.muted), 3, alone ? 0 : indent);
        if (!section.table.empty()) // after the note, which says how to read it
            addSoftmax(section.table, section.powerHeading);
    }

private:
    static constexpr int indent = 13;

    void put(Word word, const QRectF& rect)
    {
        word.rect = rect;
        m_layout.words.push_back(std::move(word));
    }

    void addEquation(const Equation& equation)
    {
        const Theme& t = theme();
        if (equation.addends.size() == 1) {
            addLine(wordsOf(equation.addends.front().formula) << resultOf(equation), 2, indent);
            return;
        }
        QList<QList<Words>> rows;
        for (const Addend& addend : equation.addends) {
            const bool rest
                = std::ranges::none_of(addend.formula, [](const Term& term) { return term.cell.has_value(); });
            const Word label{addend.label, rest ? t.accentText : t.muted, QFont::Normal,
                             rest ? Action::ShowMore : Action::None};
            const Words formula = wordsOf(addend.formula);
            rows << (addend.subtotal.isEmpty() ? QList<Words>{{label}, {}, formula}
                                               : QList<Words>{{label}, formula, {{addend.subtotal, t.text}}});
        }
        addTable(rows << QList<Words>{{{tr("sum"), t.text}}, {}, {resultOf(equation)}}, -1);
    }

    void addSoftmax(const std::vector<ShareRow>& shares, const QString& powerHeading)
    {
        const Theme& t = theme();
        QList<QList<Words>> rows{{{}, {{tr("score"), t.muted}}, {{powerHeading, t.muted}}, {{tr("share"), t.muted}}}};
        qsizetype selected = -1;
        for (const ShareRow& share : shares) {
            selected = share.selected ? rows.size() : selected;
            rows << QList<Words>{{{share.label, t.text}}};
            for (const Term* term : {&share.score, &share.power, &share.share})
                rows.last() << Words{wordOf(*term, term->value ? t.text : t.muted)};
        }
        addTable(rows, selected);
    }

    /// Labels at the left, numbers to the right, and the last row as the total.
    void addTable(QList<QList<Words>> rows, qsizetype highlighted)
    {
        for (Words& cell : rows.last()) {
            for (Word& word : cell)
                word.weight = QFont::DemiBold;
        }
        QList<double> widths(rows.first().size());
        for (const QList<Words>& row : rows) {
            for (qsizetype col = 0; col < row.size(); ++col)
                widths[col] = std::max(widths[col], widthOf(row[col]) + px(7));
        }
        const double numbers = std::reduce(widths.begin() + 1, widths.end());
        widths[0] = std::min(widths[0], std::max(m_width - numbers - px(4), 1.0 * px(44))); // labels give way first
        const double spare
            = std::max(m_width - numbers - widths[0] - px(4), 0.0) / static_cast<double>(widths.size() - 1);
        const double total = std::max(1.0 * m_width, numbers + widths[0] + px(4));
        const double pitch = m_line + px(3);
        m_layout.size.setWidth(std::max(m_layout.size.width(), total));

        m_y += px(2);
        for (qsizetype row = 0; row < rows.size(); ++row, m_y += pitch) {
            if (row == highlighted)
                m_layout.fills.emplace_back(QRectF(0, m_y, total, pitch), theme().highlight);
            if (row == rows.size() - 1)
                m_layout.fills.emplace_back(QRectF(0, m_y, total, 1), theme().faint);
            for (const Word& label : rows[row].first())
                put(label, {1.0 * px(4), m_y, std::min(widthOf(label), widths[0] - px(4)), pitch});
            double right = widths[0];
            for (qsizetype col = 1; col < widths.size(); ++col) {
                const Words& cell = rows[row][col];
                right += widths[col] + spare;
                double x = right - widthOf(cell);
                for (qsizetype i = 0; i < cell.size(); ++i) {
                    x += i > 0 ? gapBetween(cell[i - 1], cell[i]) : 0;
                    put(cell[i], {x, m_y, widthOf(cell[i]), pitch});
                    x += widthOf(cell[i]);
                }
            }
        }
    }

    StepsLayout m_layout;
    int m_width;
    double m_line = px(18);
    double m_y = 0;
};

} // namespace

StepsLayout StepsLayout::of(const Explanation& explanation, bool unfolded, int width)
{
    const bool numbered = explanation.sections.size() > 1 && !explanation.sections.front().heading.isEmpty();
    Setter setter(width);
    int number = 0;
    for (const Section& section : explanation.sections)
        setter.addSection(section, numbered ? ++number : 0, unfolded);
    setter.addLine(prose(explanation.note, theme().muted), 10, 0);
    return setter.finish();
}

QFont StepsLayout::fontFor(const Word& word)
{
    return fontOf(px(14), word.weight);
}

QString StepsLayout::plainText() const
{
    QStringList texts;
    for (const Word& word : words)
        texts << word.text;
    return texts.join(u' ');
}

} // namespace lab
