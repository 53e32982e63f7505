#include "ui/widgets/markdown.h"

#include "core/base/text.h"

#include <QLabel>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextList>

namespace lab {
namespace {

// Qt's Markdown has no sub- and superscripts, so they pass through it between these private characters.
constexpr QChar subscriptMark(0xe000);
constexpr QChar superscriptMark(0xe001);

QString withScriptsMarked(QString text)
{
    for (const auto& [sign, mark] : {std::pair{"~", subscriptMark}, {R"(\^)", superscriptMark}}) {
        const QRegularExpression script(QString(R"((?:`[^`]*`|\\.)(*SKIP)(*FAIL)|%1((?:[^\s\\%1]|\\.)+)%1)").arg(sign));
        text.replace(script, mark + QString(R"(\1)") + mark);
    }
    return text;
}

QString withScriptTags(QString html)
{
    for (const auto& [tag, mark] : {std::pair{"sub", subscriptMark}, {"sup", superscriptMark}})
        html.replace(QRegularExpression(QString("%1([^%1]*)%1").arg(mark)), QString(R"(<%1>\1</%1>)").arg(tag));
    return html;
}

QString htmlOfFragment(const QTextFragment& fragment)
{
    const QTextCharFormat format = fragment.charFormat();
    QString text = format.isImageFormat() ? format.stringProperty(QTextFormat::ImageAltText) : fragment.text();
    if (format.isAnchor() && format.anchorHref() != text)
        text += " (" + format.anchorHref() + u')';
    QString html = withNumbersUnbroken(text).toHtmlEscaped().replace(QChar::LineSeparator, "<br>");
    for (const auto& [tag, has] :
         {std::pair{"b", format.fontWeight() > QFont::Normal},
          {"i", format.fontItalic() || (format.fontUnderline() && !format.isAnchor())},
          {"code", format.fontFixedPitch() || format.hasProperty(QTextFormat::FontFamilies)}}) {
        if (has)
            html = QString("<%1>%2</%1>").arg(tag, html);
    }
    return html;
}

QString htmlOfBlock(const QTextBlock& block)
{
    QString html;
    for (QTextBlock::iterator part = block.begin(); !part.atEnd(); ++part)
        html += htmlOfFragment(part.fragment());
    const QTextList* list = block.textList();
    const bool isCode = block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
    const bool follows = block.previous().isValid() && !(list && block.previous().textList())
        && !(isCode && block.previous().blockFormat().hasProperty(QTextFormat::BlockCodeLanguage));
    if (list)
        html.prepend(list->format().style() == QTextListFormat::ListDecimal ? list->itemText(block) + u' ' : "• ");
    return QString(R"(<p style="margin: %1px 0 0 %2px; text-indent: %3px; white-space: pre-wrap">%4</p>)")
        .arg(num(follows ? 9 : 0), num(list ? qint64{14} * list->format().indent() : 0), num(list ? -12 : 0),
             withScriptTags(html));
}

} // namespace

QString lessonHtml(const QString& text, bool markdown)
{
    if (!markdown)
        return R"(<p style="margin: 0; white-space: pre-wrap">)" + withNumbersUnbroken(text).toHtmlEscaped() + "</p>";
    QTextDocument document;
    document.setMarkdown(withScriptsMarked(text),
                         {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
    QString html;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        html += htmlOfBlock(block);
    return html;
}

void setLessonText(QLabel* label, const QString& text, bool markdown)
{
    const bool rich = markdown && !text.isEmpty();
    if (const Qt::TextFormat format = rich ? Qt::RichText : Qt::PlainText; label->textFormat() != format) {
        label->clear(); // or the old text would be read in the new format
        label->setTextFormat(format);
    }
    label->setText(rich ? lessonHtml(text, true) : withNumbersUnbroken(text));
}

} // namespace lab
