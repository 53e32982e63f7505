#include "core/analysis/named_masks.h"

namespace lab {

std::optional<NamedMask> NamedMask::of(const Edit& edit, int columns)
{
    for (const NamedMask& mask :
         {NamedMask{Window, edit.radius, edit.firstColumns}, NamedMask{Prefix, edit.firstColumns},
          NamedMask{Padding, columns - edit.cols.first}}) {
        if (mask.edit(edit.at, columns) == edit)
            return mask;
    }
    return std::nullopt;
}

Edit NamedMask::edit(const MatrixId& mask, int columns) const
{
    if (kind == Padding)
        return {.at = mask, .cols = {std::max(columns - size, 0), columns - 1}};
    return kind == Window ? Edit{.at = mask, .pattern = Pattern::Window, .radius = size, .firstColumns = keep}
                          : Edit{.at = mask, .pattern = Pattern::Prefix, .firstColumns = size};
}

ScoreCount ScoreCount::of(const Architecture& model, const HeadId& head, const Grid& mask)
{
    ScoreCount count;
    for (int row = 0; row < mask.rows(); ++row) {
        count.own += model.readBy(row, mask.cols(), head).count;
        for (int col = 0; col < mask.cols(); ++col)
            count.now += mask.rough(row, col) != 0 ? 1 : 0;
    }
    return count;
}

} // namespace lab
