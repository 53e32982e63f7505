#include "core/teaching/terms.h"

#include "core/base/text.h"
#include "core/scene/names.h"

#include <array>

namespace lab {
namespace {

#define N(text) QT_TRANSLATE_NOOP("lab", text)
// clang-format off
constexpr auto words = std::to_array<std::pair<const char*, const char*>>({
    {N("÷ √d"), N("Dividing the dots by the square root of the head size d, so that scores spread about as widely at any size. Only this is called “scaled”.")},
    {N("Activation"), N("A function that bends each number on its own. ReLU, the simplest, turns negative numbers into 0; GELU and SiLU are smooth versions.")},
    {N("Attention"), N("Each token scores the others, turns the scores into shares, and takes that mixture of their values.")},
    {N("Bias"), N("Learned numbers, written b, that are added to every row after a product.")},
    {N("Block"), N("One whole layer: attention and a feed-forward step, each with a residual and a norm.")},
    {N("Causal"), N("A mask under which a token reads only itself and earlier tokens, so that a prediction can’t see its answer.")},
    {N("Chance"), N("How likely a token is to be drawn, after top-k and top-p have cut the others.")},
    {N("Checkpoint"), N("The files of a pretrained model: its sizes, its learned weights and its tokenizer.")},
    {N("Classroom model"), N("A transformer small enough for every number to fit on the screen.")},
    {N("Contribution"), N("One value times its share. A row’s contributions add up to its output.")},
    {N("Coordinate"), N("One of the numbers of a vector: one column of its matrix.")},
    {N("Cosine"), N("How nearly two vectors point the same way: 1 for the same, 0 for a right angle, −1 for opposite.")},
    {N("Cross-attention"), N("Attention between two texts: the second gives the queries, and the first the keys and values.")},
    {N("Decoder"), N("The half of a model that writes the answer. It reads the answer so far and, by cross-attention, the encoder’s result.")},
    {N("Dot product"), N("Multiply two vectors coordinate by coordinate, and add up the products.")},
    {N("Edit"), N("A number that you set. Everything after it follows; it stays until you release it.")},
    {N("Embedding size"), N("How many numbers stand for a token between the layers. Elsewhere: width, d_model.")},
    {N("Encoder"), N("The half of a model that reads the whole text, in both directions.")},
    {N("Exact"), N("Arithmetic as the model does it, with about seven digits. Only what is printed is rounded.")},
    {N("Excluded"), N("A cell that the mask forbids, or cuts. Its share is exactly 0. A score of 0 is not excluded: e^0 is 1.")},
    {N("Feed-forward step"), N("A small network that widens each token, applies an activation and narrows it again. No token sees another here. Elsewhere: MLP.")},
    {N("Gain and shift"), N("The learned numbers by which each coordinate is multiplied, and then moved, after a norm.")},
    {N("Generate"), N("Predict a token, add it to the text, and repeat.")},
    {N("Given numbers"), N("A scene that starts from scores or vectors that you type, with no text and no model.")},
    {N("Gradient descent"), N("Training in small steps. The gradient says how the loss changes with each weight, and each step moves the weights the way that lowers it.")},
    {N("Head"), N("One attention step with its own Wq, Wk and Wv. A layer’s heads work side by side, and can look for different things.")},
    {N("Head size"), N("The number of coordinates in a query or a key, written d. Elsewhere: d_k.")},
    {N("Id"), N("A token’s number in the vocabulary. It says which row of the embedding table to take.")},
    {N("Induction"), N("A head’s habit of reading the token that followed the same word earlier, which lets a model continue a repeat.")},
    {N("Key"), N("The vector by which a token can be found: its row of K.")},
    {N("Layer"), N("One round of attention, usually with the rest of a block. Each layer reads the result of the one before.")},
    {N("Learning rate"), N("The size of a training step. Too small is slow; too large overshoots, and the loss can grow without end (divergence).")},
    {N("Link"), N("A goal for training: this token should read from that one.")},
    {N("Logit"), N("The score of one word of the vocabulary. Softmax turns the logits into probabilities.")},
    {N("Logit lens"), N("What the model would predict if it stopped after an earlier layer.")},
    {N("Loss"), N("One number for how far the model is from its goal. Training lowers it.")},
    {N("[MASK]"), N("A token that stands for a gap, which models like BERT fill in. It has nothing to do with the mask of attention.")},
    {N("Matrix"), N("A table of numbers. Its shape, such as 4×6, is rows × columns.")},
    {N("Matrix product"), N("Each cell is the dot product of a row of the left matrix and a column of the right: (4×3)·(3×6) = (4×6).")},
    {N("Mixture"), N("A sum of values, each multiplied by its share. Elsewhere: weighted average.")},
    {N("Multiply scores"), N("Your own factor on the scores. At 0 the allowed shares are equal; a large one gives the best score nearly everything.")},
    {N("Norm"), N("Brings each token’s row to a standard size: mean 0 and spread 1 (layer norm), or a root mean square of 1 (RMS norm).")},
    {N("On paper"), N("Arithmetic as by hand: each matrix is rounded, and the next is made from the rounded numbers.")},
    {N("Pin"), N("Keeps the scene as it is now, to be shown side by side with what you change next.")},
    {N("Prediction"), N("The model’s probabilities for the next token, or for a [MASK].")},
    {N("Pretrained"), N("Trained beforehand by its makers on a great deal of text. The opposite here is untrained: small random weights.")},
    {N("Previous-token head"), N("A head in which each token reads mostly from the one just before it.")},
    {N("Probability"), N("How likely the model finds a word of the vocabulary. It is neither a share nor a weight.")},
    {N("Query"), N("The vector with which a token looks for others: its row of Q.")},
    {N("Reads from"), N("A row reads from a column as much as its share there says.")},
    {N("Rotary positions"), N("Queries and keys are turned by an angle that grows with the position, so that their match depends on distance.")},
    {N("Scene"), N("A model, a text, settings and edits: what a file holds.")},
    {N("Seed"), N("The number that random numbers start from. The same seed gives the same numbers.")},
    {N("Self-attention"), N("Attention within one text, which gives the queries, the keys and the values.")},
    {N("Share"), N("The result of softmax: how much a row reads from a column. It is computed for each input, and never learned. Elsewhere: attention weight.")},
    {N("Skip connection"), N("The path on which a step’s input goes around it, to be added to its result. The sum is the residual.")},
    {N("Softmax"), N("Raise e to each allowed score, and divide by the total. The results are positive and add up to 1. It saturates when one of them is nearly 1.")},
    {N("Standard deviation"), N("How far numbers typically lie from their mean: their spread.")},
    {N("Switched off"), N("A head whose output is set to 0, to see what the model does without it. Elsewhere: ablation.")},
    {N("Temperature"), N("The logits are divided by it before softmax. Below 1 favours the likeliest tokens; above 1 evens them out.")},
    {N("Tensor"), N("Numbers laid out along any number of directions: a vector has one, and a matrix two.")},
    {N("Token"), N("A piece of text that the model treats as one unit: a word, a part of a word, or a sign.")},
    {N("Tokenizer"), N("The rules that cut a text into tokens. Each model has its own.")},
    {N("Top-k"), N("Only the k likeliest tokens can be drawn.")},
    {N("Top-p"), N("Only the likeliest tokens whose probabilities together reach p can be drawn.")},
    {N("Training"), N("Changing the learned weights, step by step, so that the loss falls.")},
    {N("Transformer"), N("A model made of layers of attention and feed-forward steps (Vaswani et al., 2017).")},
    {N("Transpose"), N("A matrix on its side, written Kᵀ: rows become columns.")},
    {N("Unedited"), N("The numbers as they would be without your edits.")},
    {N("Value"), N("The vector that a token hands to those that read it: its row of V.")},
    {N("Vector"), N("A list of numbers, which can be pictured as a point or an arrow.")},
    {N("Vocabulary"), N("All the tokens that a model knows, each with an id.")},
    {N("Waves"), N("Positions made from sines and cosines of different lengths. Elsewhere: sinusoidal encoding.")},
    {N("Weight"), N("A number that training sets, and that is the same for every text. Weights have a dashed frame. Elsewhere: parameter.")},
    {N("Window"), N("A mask under which a token reads only its near neighbours.")},
});
// clang-format on
#undef N

} // namespace

QList<Definition> termsWith(const QString& search)
{
    QList<Definition> terms;
    for (const auto& [title, meaning] : words)
        terms.append({tr(title), tr(meaning)});
    for (const StageInfo& info : allStages())
        terms.append({titleOf(info.stage), definitionOf(info.stage), info.name});

    const QString wanted = search.simplified();
    const auto holds = [&](const QString& text) { return text.contains(wanted, Qt::CaseInsensitive); };
    terms.removeIf(
        [&](const Definition& term) { return !holds(term.title) && !holds(term.meaning) && !holds(term.matrix); });
    std::ranges::sort(terms, {}, [&](const Definition& term) {
        return std::tuple(term.title.compare(wanted, Qt::CaseInsensitive) != 0, !holds(term.title),
                          !term.title.front().isLetter(), term.title.toCaseFolded(), term.matrix);
    });
    return terms;
}

} // namespace lab
