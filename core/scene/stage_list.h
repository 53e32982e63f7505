// Every named matrix, in the order of the forward pass. A new step needs its line in core/engine/transformer.cpp and
// one entry here; it can then be shown, edited, explained, worked on paper and written as NumPy.
//
//     STAGE(constant, name, Scope, Nature, when a model has it,
//           made(rows, columns, Operation, {operands}) or learned(rows, columns),
//           its words, and any other members of StageInfo)
//
// Operands that a model lacks are left out. A step that reworks a matrix says so with `.formOf`, and whatever reads
// that matrix then reads the new form. Input, Result, Final and Logits are what a part of the pass ends with, so a
// new step goes before them. The terms for conditions and shapes are defined in core/engine/catalog.cpp.
//
// Each file that includes this list first defines STAGE, to take the part of the entries that it needs.
// NOLINTBEGIN(bugprone-branch-clone): neighbours often have the same condition or shape
// clang-format off

// From tokens to vectors

STAGE(EmbeddingTable, "embedding_table", Model, Learned, always, learned(vocabulary, width),
    .title = QT_TRANSLATE_NOOP("lab", "Embedding table"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned: one row for each word of the vocabulary."))
STAGE(PositionTable, "position_table", Model, Learned, model.positions == Positions::Learned,
    learned(coordinates(model.firstPositionRow() + model.maxTokens), width),
    .title = QT_TRANSLATE_NOOP("lab", "Position table"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned: one row for each position."))
STAGE(TokenTypeTable, "token_type_table", Model, Learned, model.tokenTypes > 0,
    learned(coordinates(model.tokenTypes), width),
    .title = QT_TRANSLATE_NOOP("lab", "Sentence table"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned: one row for the first sentence and one for the second."))
STAGE(PositionBiasTable, "position_bias_table", Text, Learned, model.positions == Positions::Relative,
    learned(coordinates(model.distanceBuckets), coordinates(model.heads)),
    .title = QT_TRANSLATE_NOOP("lab", "Position bias table"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned: one row for each range of distances, one column for each head."))
STAGE(Embedding, "embedding", Text, Computed, always,
    made(readers, width, Op::Lookup, {here[EmbeddingTable]}),
    .title = QT_TRANSLATE_NOOP("lab", "Embedding"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Each token’s row of the embedding table: its meaning, before any context."))
STAGE(EmbeddingScaled, "embedding_scaled", Text, Computed, model.embeddingFactor != 1,
    made(readers, width, Op::Enlarge, {here[Embedding]}),
    .title = QT_TRANSLATE_NOOP("lab", "Embedding scaled"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The embedding times the square root of its size."),
    .formOf = Embedding)
STAGE(Position, "position", Text, Computed, always,
    model.positions == Positions::Learned ? made(readers, width, Op::Lookup, {here[PositionTable]})
        : model.positions == Positions::Sinusoidal ? made(readers, width, Op::Wave)
        : made(readers, width, Op::Constant),
    .title = QT_TRANSLATE_NOOP("lab", "Position"),
    .meaning = QT_TRANSLATE_NOOP("lab", "A vector for each place in the text."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "positional encoding"))
STAGE(TokenType, "token_type", Text, Computed, model.tokenTypes > 0,
    made(readers, width, Op::Lookup, {here[TokenTypeTable]}),
    .title = QT_TRANSLATE_NOOP("lab", "Sentence"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Says which of two sentences a token is in."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "segment embedding"))
STAGE(EmbeddingSum, "embedding_sum", Text, Computed, model.has(InputGain),
    made(readers, width, Op::Sum, {here[Embedding], here[Position], here[TokenType]}),
    .title = QT_TRANSLATE_NOOP("lab", "Sum"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Embedding plus position, before the norm."))
STAGE(InputGain, "input_gain", Text, Learned, model.has(InputGain), learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Input norm gain"), .meaning = gainMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "gamma"))
STAGE(InputShift, "input_shift", Text, Learned, model.has(InputGain) && normsShift, learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Input norm shift"), .meaning = shiftMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "beta"))
STAGE(Input, "input", Text, Computed, always,
    model.start == Start::Input ? made(readers, width, Op::Given)
        : model.has(InputGain) ? made(readers, width, Op::Norm, {here[EmbeddingSum], here[InputGain], here[InputShift]})
        : made(readers, width, Op::Sum, {here[Embedding], here[Position], here[TokenType]}),
    .title = QT_TRANSLATE_NOOP("lab", "Input X"),
    .meaning = QT_TRANSLATE_NOOP("lab", "What the first layer is given: one row for each token."))

// Attention

STAGE(AttentionGain, "attention_gain", Layer, Learned, normsAttention, learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Attention norm gain"), .meaning = gainMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "gamma"))
STAGE(AttentionShift, "attention_shift", Layer, Learned, normsAttention && normsShift, learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Attention norm shift"), .meaning = shiftMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "beta"))
STAGE(AttentionInput, "attention_input", Layer, Computed, always,
    normsFirst && normsAttention
        ? made(readers, width, Op::Norm, {layerInput(), here[AttentionGain], here[AttentionShift]})
        : made(readers, width, Op::Copy, {layerInput()}),
    .title = QT_TRANSLATE_NOOP("lab", "X"),
    .meaning = QT_TRANSLATE_NOOP("lab", "What this layer’s heads read: one row for each token."))
STAGE(Wq, "wq", Head, Learned, always, learned(width, headSize),
    .title = QT_TRANSLATE_NOOP("lab", "Wq"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned weights that turn a token into a query."))
STAGE(Wk, "wk", Head, Learned, always, learned(width, headSize),
    .title = QT_TRANSLATE_NOOP("lab", "Wk"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned weights that turn a token into a key."), .perKeyHead = true)
STAGE(Wv, "wv", Head, Learned, model.valueSize > 0, learned(width, valueSize),
    .title = QT_TRANSLATE_NOOP("lab", "Wv"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned weights that turn a token into a value."), .perKeyHead = true)
STAGE(Bq, "bq", Head, Learned, model.has(Bq), learned(single, headSize),
    .title = QT_TRANSLATE_NOOP("lab", "Query bias"), .meaning = biasMeaning)
STAGE(Bk, "bk", Head, Learned, model.has(Bk), learned(single, headSize),
    .title = QT_TRANSLATE_NOOP("lab", "Key bias"), .meaning = biasMeaning, .perKeyHead = true)
STAGE(Bv, "bv", Head, Learned, model.has(Bv), learned(single, valueSize),
    .title = QT_TRANSLATE_NOOP("lab", "Value bias"), .meaning = biasMeaning, .perKeyHead = true)
STAGE(Q, "q", Head, Computed, model.start != Start::Scores,
    model.start > Start::Input ? made(readers, headSize, Op::Given)
        : made(readers, headSize, Op::Product, {here[AttentionInput], here[Wq], here[Bq]}),
    .title = QT_TRANSLATE_NOOP("lab", "Q"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Queries: what each token looks for. Each has as many coordinates as the head size."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "d_k, weights dimension"))
STAGE(K, "k", Head, Computed, model.start != Start::Scores,
    model.start > Start::Input ? made(sources, headSize, Op::Given)
        : made(sources, headSize, Op::Product, {textRead(), here[Wk], here[Bk]}),
    .title = QT_TRANSLATE_NOOP("lab", "K"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Keys: what each token offers to be found by."), .perKeyHead = true)
STAGE(V, "v", Head, Computed, model.valueSize > 0,
    model.start > Start::Input ? made(sources, valueSize, Op::Given)
        : made(sources, valueSize, Op::Product, {textRead(), here[Wv], here[Bv]}),
    .title = QT_TRANSLATE_NOOP("lab", "V"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Values: what each token hands to those that read it."), .perKeyHead = true)
STAGE(QGain, "q_gain", Layer, Learned, model.has(QGain), learned(single, headSize),
    .title = QT_TRANSLATE_NOOP("lab", "Query norm gain"), .meaning = gainMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "gamma"))
STAGE(KGain, "k_gain", Layer, Learned, model.has(QGain), learned(single, headSize),
    .title = QT_TRANSLATE_NOOP("lab", "Key norm gain"), .meaning = gainMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "gamma"))
STAGE(QNormed, "q_normed", Head, Computed, model.has(QGain),
    made(readers, headSize, Op::Norm, {here[Q], here[QGain]}),
    .title = QT_TRANSLATE_NOOP("lab", "Q normed"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The queries, each brought to a standard size, so that no score grows huge."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "QK norm"), .formOf = Q)
STAGE(KNormed, "k_normed", Head, Computed, model.has(QGain),
    made(sources, headSize, Op::Norm, {here[K], here[KGain]}),
    .title = QT_TRANSLATE_NOOP("lab", "K normed"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The keys, each brought to a standard size, so that no score grows huge."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "QK norm"), .formOf = K)
STAGE(QRotated, "q_rotated", Head, Computed, model.positions == Positions::Rotary,
    made(readers, headSize, Op::Rotation, {here[Q]}),
    .title = QT_TRANSLATE_NOOP("lab", "Q rotated"),
    .meaning = QT_TRANSLATE_NOOP("lab",
        "The queries, with pairs of coordinates turned by an angle that grows with the position."),
    .formOf = Q)
STAGE(KRotated, "k_rotated", Head, Computed, model.positions == Positions::Rotary,
    made(sources, headSize, Op::Rotation, {here[K]}),
    .title = QT_TRANSLATE_NOOP("lab", "K rotated"),
    .meaning = QT_TRANSLATE_NOOP("lab",
        "The keys, with pairs of coordinates turned by an angle that grows with the position."),
    .formOf = K)
STAGE(Dots, "dots", Head, Computed, model.start != Start::Scores,
    made(readers, sources, Op::RowProducts, {here[Q], here[K]}),
    .title = QT_TRANSLATE_NOOP("lab", "Dots"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Each query’s dot product with each key."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "raw scores"))
STAGE(PositionBias, "position_bias", Head, Computed,
    model.positions == Positions::Relative && here.stack != Stack::Cross,
    made(readers, sources, Op::Bucket, {here[PositionBiasTable]}),
    .title = QT_TRANSLATE_NOOP("lab", "Position bias"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Added to each score, by the distance between the two tokens."))
STAGE(Scores, "scores", Head, Computed, always,
    model.start == Start::Scores ? made(readers, sources, Op::Given)
        : made(readers, sources, Op::Divide, {here[Dots], here[PositionBias]}),
    .title = QT_TRANSLATE_NOOP("lab", "Scores"),
    .meaning = QT_TRANSLATE_NOOP("lab", "How well the row’s query matches the column’s key."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "attention logits"))
STAGE(Scale, "scale", Head, Computed, always,
    made(single, single, Op::Constant),
    .title = QT_TRANSLATE_NOOP("lab", "Scale"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Your own multiplier for the scores. The model uses 1."))
STAGE(Rescaled, "rescaled", Head, Derived, always,
    made(readers, sources, Op::Rescale, {here[Scale], here[Scores]}),
    .title = QT_TRANSLATE_NOOP("lab", "Scores"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The scores times your multiplier: what goes into softmax."))
STAGE(Mask, "mask", Head, Computed, always,
    made(readers, sources, Op::OwnMask),
    .title = QT_TRANSLATE_NOOP("lab", "Mask"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Which columns each row may read from."))
STAGE(Exponentials, "exponentials", Head, Derived, always,
    made(readers, sources, Op::Exponential, {here[Rescaled], here[Mask]}),
    .title = QT_TRANSLATE_NOOP("lab", "e^score"),
    .meaning = QT_TRANSLATE_NOOP("lab",
        "e raised to each allowed score, so always positive. A row with very large scores has its largest "
        "subtracted first."))
STAGE(Totals, "totals", Head, Derived, always,
    made(readers, single, Op::Total, {here[Exponentials]}),
    .title = QT_TRANSLATE_NOOP("lab", "Total"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The sum of each row’s exponentials."))
STAGE(Shares, "shares", Head, Derived, always,
    made(readers, sources, Op::Share, {here[Exponentials], here[Totals], here[Mask]}),
    .title = QT_TRANSLATE_NOOP("lab", "Shares"),
    .meaning = QT_TRANSLATE_NOOP("lab", "How much each row reads from each column."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "attention weights, and in some articles “scaled scores”"))
STAGE(Output, "output", Head, Computed, model.valueSize > 0,
    made(readers, valueSize, Op::Product, {here[Shares], here[V]}),
    .title = QT_TRANSLATE_NOOP("lab", "Output"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The values, mixed by the shares."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "context vector, “attention matrix”"))

// From the heads back to the block

STAGE(Concat, "concat", Layer, Computed, always,
    made(readers, allValues, Op::Concat, ofEachHead(Output)),
    .title = QT_TRANSLATE_NOOP("lab", "Concat"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The heads’ outputs, side by side."))
STAGE(Wo, "wo", Layer, Learned, always, learned(allValues, outputWidth),
    .title = QT_TRANSLATE_NOOP("lab", "Wo"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned weights that blend the heads’ outputs."))
STAGE(Bo, "bo", Layer, Learned, model.has(Bo), learned(single, outputWidth),
    .title = QT_TRANSLATE_NOOP("lab", "Output bias"), .meaning = biasMeaning)
STAGE(Projected, "projected", Layer, Computed, always,
    made(readers, outputWidth, Op::Product, {here[Concat], here[Wo], here[Bo]}),
    .title = QT_TRANSLATE_NOOP("lab", "Projected"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The heads’ outputs, blended back to the width of the input."))
STAGE(ProjectedGain, "projected_gain", Layer, Learned, model.has(ProjectedGain), learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Projected norm gain"), .meaning = gainMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "gamma"))
STAGE(ProjectedNormed, "projected_normed", Layer, Computed, model.has(ProjectedGain),
    made(readers, width, Op::Norm, {here[Projected], here[ProjectedGain]}),
    .title = QT_TRANSLATE_NOOP("lab", "Projected normed"),
    .meaning = QT_TRANSLATE_NOOP("lab", "What attention found, after a norm of its own."), .formOf = Projected)
STAGE(Residual, "residual", Layer, Computed, hasNorms,
    made(readers, width, Op::Sum, {layerInput(), here[Projected]}),
    .title = QT_TRANSLATE_NOOP("lab", "Residual"),
    .meaning = QT_TRANSLATE_NOOP("lab", "What came in, plus what attention found."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "skip connection"))

// The feed-forward step

STAGE(FeedForwardGain, "feed_forward_gain", Layer, Learned, feedsForward, learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Feed-forward norm gain"), .meaning = gainMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "gamma"))
STAGE(FeedForwardShift, "feed_forward_shift", Layer, Learned, feedsForward && normsShift, learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Feed-forward norm shift"), .meaning = shiftMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "beta"))
STAGE(FeedForwardInput, "feed_forward_input", Layer, Computed, feedsForward,
    normsFirst ? made(readers, width, Op::Norm,
                      {model.parallel ? layerInput() : attended(), here[FeedForwardGain], here[FeedForwardShift]})
        : made(readers, width, Op::Norm, {attended(), here[AttentionGain], here[AttentionShift]}),
    .title = QT_TRANSLATE_NOOP("lab", "Feed-forward input"),
    .meaning = QT_TRANSLATE_NOOP("lab", "What the feed-forward step reads, after a norm."))
STAGE(WUp, "w_up", Layer, Learned, feedsForward, learned(width, wide),
    .title = QT_TRANSLATE_NOOP("lab", "W up"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned weights that widen each token."))
STAGE(BUp, "b_up", Layer, Learned, feedsForward && model.has(BUp), learned(single, wide),
    .title = QT_TRANSLATE_NOOP("lab", "Up bias"), .meaning = biasMeaning)
STAGE(Up, "up", Layer, Computed, feedsForward,
    made(readers, wide, Op::Product, {here[FeedForwardInput], here[WUp], here[BUp]}),
    .title = QT_TRANSLATE_NOOP("lab", "Up"), .meaning = QT_TRANSLATE_NOOP("lab", "Each token, widened."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "hidden layer"))
STAGE(WGate, "w_gate", Layer, Learned, feedsForward && model.has(WGate), learned(width, wide),
    .title = QT_TRANSLATE_NOOP("lab", "W gate"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned weights that decide how much of each wide coordinate passes."))
STAGE(BGate, "b_gate", Layer, Learned, feedsForward && model.has(BGate), learned(single, wide),
    .title = QT_TRANSLATE_NOOP("lab", "Gate bias"), .meaning = biasMeaning)
STAGE(Gate, "gate", Layer, Computed, feedsForward && model.has(WGate),
    made(readers, wide, Op::Product, {here[FeedForwardInput], here[WGate], here[BGate]}),
    .title = QT_TRANSLATE_NOOP("lab", "Gate"),
    .meaning = QT_TRANSLATE_NOOP("lab", "After the activation, it multiplies the widened token."))
STAGE(Activated, "activated", Layer, Computed, feedsForward,
    made(readers, wide, Op::Activate, {here[Gate], here[Up]}),
    .title = QT_TRANSLATE_NOOP("lab", "Activated"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The widened token after the activation function."))
STAGE(WDown, "w_down", Layer, Learned, feedsForward, learned(wide, width),
    .title = QT_TRANSLATE_NOOP("lab", "W down"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned weights that narrow each token again."))
STAGE(BDown, "b_down", Layer, Learned, feedsForward && model.has(BDown), learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Down bias"), .meaning = biasMeaning)
STAGE(FeedForward, "feed_forward", Layer, Computed, feedsForward,
    made(readers, width, Op::Product, {here[Activated], here[WDown], here[BDown]}),
    .title = QT_TRANSLATE_NOOP("lab", "Feed-forward"),
    .meaning = QT_TRANSLATE_NOOP("lab", "What the feed-forward step adds to each token."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "MLP output"))
STAGE(FeedForwardOutputGain, "feed_forward_output_gain", Layer, Learned, model.has(ProjectedGain),
    learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Feed-forward output gain"), .meaning = gainMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "gamma"))
STAGE(FeedForwardNormed, "feed_forward_normed", Layer, Computed, model.has(ProjectedGain),
    made(readers, width, Op::Norm, {here[FeedForward], here[FeedForwardOutputGain]}),
    .title = QT_TRANSLATE_NOOP("lab", "Feed-forward normed"),
    .meaning = QT_TRANSLATE_NOOP("lab", "What the feed-forward step found, after a norm of its own."),
    .formOf = FeedForward)
STAGE(FeedForwardResidual, "feed_forward_residual", Layer, Computed, feedsForward && !normsFirst,
    made(readers, width, Op::Sum, {here[FeedForwardInput], here[FeedForward]}),
    .title = QT_TRANSLATE_NOOP("lab", "Second residual"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The feed-forward step’s input plus its result."))
STAGE(Result, "result", Layer, Computed, always,
    !hasNorms ? made(readers, outputWidth, Op::Copy, {here[Projected]})
        : feedsForward && normsFirst ? made(readers, width, Op::Sum, {attended(), here[FeedForward]})
        : feedsForward
            ? made(readers, width, Op::Norm, {here[FeedForwardResidual], here[FeedForwardGain], here[FeedForwardShift]})
        : normsFirst ? made(readers, width, Op::Copy, {attended()})
        : made(readers, width, Op::Norm, {attended(), here[AttentionGain], here[AttentionShift]}),
    .title = QT_TRANSLATE_NOOP("lab", "Result"), .meaning = QT_TRANSLATE_NOOP("lab", "What the layer passes on."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "hidden state"))

// From vectors to logits

STAGE(FinalGain, "final_gain", Text, Learned, normsFirst, learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Final norm gain"), .meaning = gainMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "gamma"))
STAGE(FinalShift, "final_shift", Text, Learned, normsFirst && normsShift, learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Final norm shift"), .meaning = shiftMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "beta"))
STAGE(Final, "final", Text, Computed, normsFirst,
    made(readers, width, Op::Norm, {lastResult(), here[FinalGain], here[FinalShift]}),
    .title = QT_TRANSLATE_NOOP("lab", "Final"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The last layer’s result after the final norm."))
STAGE(PredictionInput, "prediction_input", Model, Computed, predicts,
    made(predicted, width, model.pooling == Pooling::Mean ? Op::Mean : Op::Pick,
         {catalog.endOf(model.predictingStack())}),
    .title = QT_TRANSLATE_NOOP("lab", "Prediction input"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The rows that a prediction is made from."))
STAGE(WTransform, "w_transform", Model, Learned, model.has(WTransform), learned(width, width),
    .title = QT_TRANSLATE_NOOP("lab", "W transform"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned weights that prepare a row for prediction."))
STAGE(BTransform, "b_transform", Model, Learned, model.has(BTransform), learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Transform bias"), .meaning = biasMeaning)
STAGE(Transformed, "transformed", Model, Computed, predicts && model.has(WTransform),
    made(predicted, width, Op::Product, {here[PredictionInput], here[WTransform], here[BTransform]}),
    .title = QT_TRANSLATE_NOOP("lab", "Transformed"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The prediction input times W transform."))
STAGE(TransformActivated, "transform_activated", Model, Computed, predicts && model.has(WTransform),
    made(predicted, width, Op::Activate, {here[Transformed]}),
    .title = QT_TRANSLATE_NOOP("lab", "Transform activated"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The transformed row after the activation function."))
STAGE(TransformGain, "transform_gain", Model, Learned, model.has(TransformGain), learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Transform norm gain"), .meaning = gainMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "gamma"))
STAGE(TransformShift, "transform_shift", Model, Learned, model.has(TransformGain) && normsShift, learned(single, width),
    .title = QT_TRANSLATE_NOOP("lab", "Transform norm shift"), .meaning = shiftMeaning,
    .otherNames = QT_TRANSLATE_NOOP("lab", "beta"))
STAGE(TransformResult, "transform_result", Model, Computed, predicts && model.has(TransformGain),
    made(predicted, width, Op::Norm, {here[TransformActivated], here[TransformGain], here[TransformShift]}),
    .title = QT_TRANSLATE_NOOP("lab", "Transform result"),
    .meaning = QT_TRANSLATE_NOOP("lab", "The row that is matched with every word or label."))
STAGE(Unembedding, "unembedding", Model, Learned, model.has(Unembedding), learned(vocabulary, width),
    .title = QT_TRANSLATE_NOOP("lab", "Unembedding"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned: one row for each word that can be predicted."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "LM head"))
STAGE(LabelTable, "label_table", Model, Learned, model.classifies(), learned(outcomes, width),
    .title = QT_TRANSLATE_NOOP("lab", "Label table"),
    .meaning = QT_TRANSLATE_NOOP("lab", "Learned: one row for each label that a classifier can give."),
    .otherNames = QT_TRANSLATE_NOOP("lab", "classification head"))
STAGE(BLogits, "b_logits", Model, Learned, model.has(BLogits), learned(single, outcomes),
    .title = QT_TRANSLATE_NOOP("lab", "Logit bias"), .meaning = biasMeaning)
STAGE(UncappedLogits, "uncapped_logits", Model, Computed, predicts && model.logitCap > 0, matched(),
    .title = QT_TRANSLATE_NOOP("lab", "Uncapped logits"),
    .meaning = QT_TRANSLATE_NOOP("lab", "A score for each word, before the largest are pressed under a cap."))
STAGE(Logits, "logits", Model, Computed, predicts,
    model.logitCap > 0 ? made(predicted, outcomes, Op::Cap, {here[UncappedLogits]}) : matched(),
    .title = QT_TRANSLATE_NOOP("lab", "Logits"),
    .meaning = QT_TRANSLATE_NOOP("lab", "A score for each word of the vocabulary, or for each label of a classifier."))

// clang-format on
// NOLINTEND(bugprone-branch-clone)
#undef STAGE
