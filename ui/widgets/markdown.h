// A lesson's text as it is shown, whether it is plain or Markdown.
#pragma once

#include <QString>

class QLabel;

namespace lab {

/// Markdown may have emphasis, code, headings, lists, ~subscripts~ and ^superscripts^. The HTML is written here, from
/// the text and those marks alone, so it has no image, no link and none of the author's own tags.
QString lessonHtml(const QString& text, bool markdown);

void setLessonText(QLabel* label, const QString& text, bool markdown);

} // namespace lab
