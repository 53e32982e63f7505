// With a made-up language loaded, whose letters are all outside ASCII, any English that is left stands out.
#include "core/checkpoints/known_models.h"
#include "core/explanation/words.h"
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"
#include "tests/support/window_text.h"
#include "ui/pages/pages.h"

#include <QTemporaryDir>
#include <QTranslator>

using namespace lab;
using namespace lab::test;

namespace {

QStringList asciiWordsIn(const QString& text)
{
    static const QRegularExpression markup("</?(qt|br)>|&\\w+;");
    static const QRegularExpression word(
        "[A-Za-z]{2,}(?![A-Za-z]*…)"); // a word that is cut short is seen whole elsewhere
    QStringList words;
    for (const QRegularExpressionMatch& match : word.globalMatch(QString(text).remove(markup)))
        words << match.captured();
    return words;
}

/// Words that are the same in any language: the model's own, the names in files, and those of mathematics.
QSet<QString> notEnglish(const Plan& plan)
{
    QStringList texts{plan.scene.text, plan.scene.secondText, plan.scene.model,
                      "GPT BERT sin cos erf max tanh ReLU GELU tanhGELU SiLU Ctrl Shift Alt kB MB GB"};
    texts << plan.model->coordinates;
    for (const auto& entry : plan.model->senses)
        texts << entry.second[0].meaning << entry.second[1].meaning;
    for (const KnownModel& model : knownModels())
        texts << model.name;
    for (int id = 0; plan.model->tokenizer && id < plan.architecture().vocabulary; ++id)
        texts << labelOf(plan.model->tokenizer->textOf(id));
    const QStringList words = asciiWordsIn(texts.join(u' '));
    return {words.begin(), words.end()};
}

} // namespace

class TranslationTest : public QObject {
    Q_OBJECT

    QTranslator m_madeUp;
    QTemporaryDir m_cache;

private Q_SLOTS:
    void initTestCase()
    {
        qputenv("HF_HUB_CACHE", m_cache.path().toUtf8());
        QVERIFY(m_madeUp.load(MADE_UP_TRANSLATION) && QCoreApplication::installTranslator(&m_madeUp));
    }

    void noPageHasEnglishLeft_data()
    {
        QTest::addColumn<QString>("model");
        for (const char* model : {"scores", "classroom", "meanings", "wide", "block", "gpt2", "bert", "llama", "t5"})
            QTest::newRow(model) << model;
    }

    void noPageHasEnglishLeft()
    {
        QFETCH(const QString, model);
        std::optional<TinyModel> tiny;
        Scene scene;
        if (model == "scores")
            scene = sceneOf("'model': 'given', 'matrices': {'scores': [[2, 1, 0]], 'v': [[2, 0], [0, 2], [1, 1]]}");
        else if (model == "meanings")
            scene = {.model = model, .text = "She sat on the bank of the river"};
        else if (model == "wide")
            scene.settings.embeddingSize = 48;
        else if (model == "block")
            scene.settings = {.heads = 2, .block = true};
        else if (model != "classroom")
            scene = tiny.emplace(model).scene();
        scene.edits << Edit{.at = parseName("scale"), .value = 2};
        scene.pinned = std::make_shared<const Scene>(scene);
        scene.view.compare = true;

        Driver app(scene);
        const Plan& plan = app.document().plan();
        const QSet<QString> allowed = notEnglish(plan);
        // Sentences for the model to read stay in the model's language.
        const QRegularExpression suggested("(She sat on|he walked to) the bank (of the river|for a loan)|every hour he "
                                           "checks his watch|My watch is|We watch");
        QStringList english;
        const auto look = [&] {
            app.settle();
            const QStringList painted = paintedText(app.window());
            if (!painted.join(u' ').contains(u'⟦'))
                english << "nothing translated is painted";
            const std::optional<Cell>& cell = app.viewState()->selection;
            const QRegularExpression selected(
                cell ? "\\b(" + fullName(cell->matrix) + "|" + shortName(cell->matrix) + ")\\b" : QString());
            for (QString text : painted + spokenText(app.window())) {
                text.remove(suggested).remove(selected);
                for (const QString& word : asciiWordsIn(text)) {
                    if (!allowed.contains(word))
                        english << word + " in " + text;
                }
            }
        };
        for (const QString& page : namesOf(allPages())) {
            app.viewState().showPage(page);
            look();
        }
        // The explanation and the slide of every step.
        for (const StageInfo& info : allStages()) {
            if (const Cell cell{HeadId{}[info.stage]}; plan.has(cell)) {
                app.viewState().select(cell);
                app.viewState().change([&](View& view) { view.slide = info.stage; });
                for (const QString& page : {slidePage, QString("block")}) {
                    app.viewState().showPage(page);
                    look();
                }
            }
        }
        english.removeDuplicates();
        QVERIFY2(english.isEmpty(), qUtf8Printable(english.join(u'\n')));
    }

    void countsTakeTheLanguagesOwnPlural()
    {
        QCoreApplication::removeTranslator(&m_madeUp);
        for (const auto& [text, heading] : {std::pair{"man", "1 token"}, {"the man", "2 tokens"}}) {
            Driver app({.text = text});
            app.showPage("tokens");
            QVERIFY(paintedText(app.window()).contains(heading));
        }
    }
};

TEST_SUITE(TranslationTest)
#include "translation_test.moc"
