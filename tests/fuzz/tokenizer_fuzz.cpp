// A tokenizer that is accepted can encode and decode, and its tokens lie within the text.
#include "core/tokenizers/pretrained_tokenizer.h"
#include "tests/fuzz/harness.h"

using namespace lab;
using namespace lab::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const QTemporaryDir jsonFolder;
    static const QTemporaryDir vocabFolder;
    const QByteArray bytes = bytesOf(data, size);
    const bool json = bytes.startsWith('{');
    const QTemporaryDir& folder = json ? jsonFolder : vocabFolder;
    savedAs(folder, json ? "tokenizer.json" : "vocab.txt", bytes);
    accepts([&] {
        const auto tokenizer = loadTokenizer(folder.path());
        const QString text = "The café's 12 猫  [MASK] ﬁt\n😀" + QString::fromUtf8(bytes.right(40));
        QList<int> ids;
        for (const Token& token : tokenizer->encode(text, 512)) {
            require(token.begin >= 0 && token.begin <= token.end && token.end <= text.size(), "tokens lie in the text");
            ids << token.id;
        }
        tokenizer->decode(ids);
        tokenizer->encodePair(text, "a second text", 512);
    });
    return 0;
}
