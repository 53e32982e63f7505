// The cache of keys and values: what it costs, and whether the rows that it keeps are still true.
#pragma once

#include "core/engine/trace.h"

namespace lab {

/// The sizes that a cache's size follows from.
struct CacheShape {
    int fullLayers = 0;
    int slidingLayers = 0;
    int window = 0; ///< the rows that a sliding layer holds, with the newest
    int keyHeads = 0;
    int headSize = 0; ///< of a key, and of a value
    int bytes = 0;    ///< a number
    int tokens = 0;

    static CacheShape of(const Architecture& model, const WhatIf& whatIf);

    int layers() const { return fullLayers + slidingLayers; }
    /// In all layers together.
    qint64 rows() const { return (qint64{fullLayers} * tokens) + (qint64{slidingLayers} * std::min(tokens, window)); }
    qint64 size() const { return rows() * 2 * keyHeads * headSize * bytes; }
    CacheShape withKeyHeads(int count) const;
    /// "30 layers × 2 × 3 heads × 64 × 4 bytes × 13 tokens"
    QString formula() const;

    Q_DECLARE_TR_FUNCTIONS(lab::CacheShape)
};

/// A text of which only some tokens have come so far.
struct CacheStep {
    Trace recomputed; ///< from those tokens alone, with no cache
    /// (Layers + 1) × tokens so far: 1 where a kept row of K or V is no longer true. The last row is for the last
    /// layer's result, which a further layer would make its keys from.
    Table untrue;

    /// A cache works out each row once, when its token comes, so it holds what a causal mask would give.
    static CacheStep of(const Trace& trace, int tokens, const Job& job = {});
};

} // namespace lab
