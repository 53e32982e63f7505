#include "ui/pages/pages.h"

#include <array>

namespace lab {

Pages allPages()
{
// Each page's file has a function that describes it.
#define PAGE(Name)                                                                                                     \
    [] {                                                                                                               \
        extern Page describe##Name##Page();                                                                            \
        return describe##Name##Page();                                                                                 \
    }()
    static const std::array pages{
        // clang-format off
        PAGE(Sentence),
        PAGE(Overview),
        PAGE(WideOverview),
        PAGE(Given),
        PAGE(Tokens),
        PAGE(Embedding),
        PAGE(Qkv),
        PAGE(Attention),
        PAGE(Output),
        PAGE(Heads),
        PAGE(Prediction),
        PAGE(Why),
        PAGE(Block),
        PAGE(Train),
        PAGE(Cache),
        PAGE(Rotation),
        PAGE(Blocks),
        PAGE(SideBySide),
        PAGE(Spread),
        PAGE(Slide),
        PAGE(Matrix),
        // clang-format on
    };
#undef PAGE
    return pages;
}

} // namespace lab
