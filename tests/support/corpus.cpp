#include "tests/support/corpus.h"

#include <QMap>

namespace lab {
namespace {

/// A word that is listed several times is drawn more often. Some are both nouns and verbs, as they are in English.
const QMap<QChar, QStringList>& wordsByKind()
{
    const auto words = [](const char* text) { return QString(text).split(u' '); };
    static const QMap<QChar, QStringList> kinds{
        {u'A', words("the the the a a an")},
        {u'N',
         words("man woman child boy girl baby friend teacher student doctor farmer driver king queen mother "
               "father sister brother family people children dog dogs cat cats bird birds horse cow fish mouse "
               "fox bear lion rabbit duck frog animal tree flower garden park river sea lake hill road street "
               "city town house home school shop room kitchen door window wall floor table chair bed box bag "
               "book letter story song word sentence question answer idea game ball toy picture paper pen key "
               "phone computer robot program machine car bus train boat bike apple orange egg bread cake milk "
               "water tea food bone cup hat coat shoe mat sun moon star sky rain day night morning world "
               "hand eye money music movie class lesson bank code code code watch")},
        {u'V',
         words("watch watch watch watch code see sees saw like likes love loves want wants find finds found take takes "
               "took give "
               "gives gave make makes made eat eats ate drink drinks read reads write writes wrote run runs ran "
               "walk walks jump jumps sit sits sat lay sleep sleeps sing sings play plays open opens close "
               "help helps chase chases chased hear hears hold holds buy bought bring catch throw feed build "
               "draw teach learn ask tell call meet met know go goes went come look looks fly swim bark barks "
               "bit bites is are was were has have had")},
        {u'J',
         words("big small little large old young new good bad happy sad angry kind funny clever lazy quick slow "
               "fast tall short long hot cold warm dark bright loud quiet soft hard heavy clean dirty hungry "
               "tired busy pretty beautiful nice strong empty red green blue yellow black white brown")},
        {u'P', words("i you he she it we they me him her us them this that")},
        {u'R', words("in on at to from with by for of near under over behind into")},
        {u'D', words("now today here there again often always never well very quickly slowly not please")},
        {u'C', words("and or but")},
        {u'.', words(". . . ! ? ,")},
    };
    return kinds;
}

/// A article, N noun, V verb, J adjective, P pronoun, R preposition, D adverb, C conjunction.
const QStringList& shapes()
{
    static const QStringList all = QString("VANV VANV ANV ANVAN AJNV AJNVAN ANVAJN PVAN PVAJN VAJN VAJNV ANRAN AJNRAN "
                                           "ANRAJN PVRAJN NVAN NVAJN VANAN VANAJN VANN ANCANV AJJNV VAJJN ANVD DANV "
                                           "VANRAN ANVRAN NVRAN NVNRAN ANVN AJNVN ANVJ PDVAN NCANV RANPV")
                                       .split(u' ');
    return all;
}

} // namespace

QStringList corpusVocabulary()
{
    QStringList all;
    for (const QStringList& words : wordsByKind())
        all += words;
    all.removeDuplicates();
    all.sort();
    return all;
}

Sentence generateSentence(Random& random)
{
    constexpr double sideTask = 0.15; // three dimensions can't do everything, and the articles come first
    QString shape = random.pick(shapes());
    if (random.below(3) == 0)
        shape += u'.';

    Sentence sentence;
    for (int place = 0; place < shape.size(); ++place) {
        sentence.words << random.pick(wordsByKind()[shape[place]]);
        const int noun = static_cast<int>(shape.indexOf(u'N', place));
        if (shape[place] == u'A') {
            sentence.links.push_back({place, noun});

        } else if (shape[place] == u'J' && noun >= 0) {
            sentence.links.push_back({place, noun, sideTask});
        }
    }
    return sentence;
}

} // namespace lab
