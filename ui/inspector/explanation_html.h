// An explanation as rich text, in which every operand is a link to its cell.
#pragma once

#include "core/explanation/explanation.h"

#include <QUrl>

namespace lab {

/// The links that open the folded sections, and that show more of a long sum.
inline const QString unfoldLink = QStringLiteral("lab:unfold");
inline const QString moreLink = QStringLiteral("lab:more");

QString explanationHtml(const Explanation& explanation, bool unfolded);

QString linkTo(const Cell& cell);
std::optional<Cell> cellOfLink(const QUrl& link);

} // namespace lab
