// An explanation set as words on a page. It is set again for every frame of a drag, for which rich text is too slow.
#pragma once

#include "core/explanation/explanation.h"

#include <QColor>
#include <QFont>
#include <QRectF>

namespace lab {

struct StepsLayout {
    enum class Action : std::uint8_t { None, Follow, Unfold, ShowMore };

    struct Word {
        QString text;
        QColor colour;
        QFont::Weight weight = QFont::Normal;
        Action action = Action::None;
        std::optional<Cell> cell; ///< to follow
        QRectF rect;
    };

    std::vector<Word> words;
    std::vector<std::pair<QRectF, QColor>> fills;
    QSizeF size; ///< wider than asked for where a table of long numbers needs it

    static StepsLayout of(const Explanation& explanation, bool unfolded, int width);
    static QFont fontFor(const Word& word);
    QString plainText() const;
};

} // namespace lab
