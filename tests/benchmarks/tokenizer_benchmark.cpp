// That no text makes a tokenizer hang: the time grows with a word's length, and not with text past the limit.
#include "core/tokenizers/pretrained_tokenizer.h"
#include "tests/benchmarks/timing.h"
#include "tests/support/token_cases.h"

#include <cstdio>

using namespace lab;
using namespace lab::test;

int main()
{
    double longWord = 0;
    double pastLimit = 0;
    for (const char* name : {"gpt2", "bert", "llama", "llama-byte-fallback", "t5"}) {
        const auto tokenizer = loadTokenizer(tokenizerFixture(name));
        const auto tenfold = [&](const QString& part, int limit) {
            const auto timeOf
                = [&](const QString& text) { return medianOf(3, [&] { tokenizer->encode(text, limit); }); };
            return timeOf(part.repeated(100'000)) / timeOf(part.repeated(10'000));
        };
        for (const char* part : {"the", " ", "\u0301\u0323"})
            longWord = std::max(longWord, tenfold(part, INT_MAX));
        pastLimit = std::max(pastLimit, tenfold("the cat ", 512));
    }
    const auto report = [](const char* what, double ratio, double target) {
        std::printf("%s: %.1f times as long (target %.0f): %s\n", what, ratio, target,
                    ratio <= target ? "met" : "MISSED");
    };
    report("tokenizing a word ten times as long", longWord, 30);
    report("tokenizing ten times as much text past the limit", pastLimit, 2);
}
