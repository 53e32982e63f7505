// The Terms window.
#include "core/teaching/terms.h"
#include "tests/support/scenes.h"
#include "ui/window/glossary.h"

#include <QtWidgets>

using namespace lab;

class GlossaryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTermIsFoundByItsTitleFirst()
    {
        QStringList titles{"Token",      "Embedding", "Softmax",  "Share", "Weight",      "Head",          "Layer",
                           "Mask",       "Causal",    "÷ √d",     "Logit", "Temperature", "Top-k",         "Top-p",
                           "Logit lens", "Induction", "Residual", "Norm",  "Loss",        "Learning rate", "On paper"};
        for (const StageInfo& info : allStages())
            titles << titleOf(info.stage);
        for (const QString& title : titles)
            QCOMPARE(termsWith(title.toUpper()).value(0).title, title);
    }

    void typingSearchesTheMeaningsToo()
    {
        Glossary glossary(nullptr);
        glossary.lookUp();
        QVERIFY(glossary.isVisible() && !glossary.isModal());
        const auto* list = glossary.findChild<QTextBrowser*>("terms");
        VERIFY_CONTAINS(list->toPlainText(), "Temperature");
        QTest::keyClicks(glossary.findChild<QLineEdit*>("termSearch"), "attention weight");
        QVERIFY(list->toPlainText().startsWith("Share") && !list->toPlainText().contains("Temperature"));
        glossary.lookUp("<b>x");
        QCOMPARE(list->toPlainText(), "No term mentions “<b>x”.");
    }
};

TEST_SUITE(GlossaryTest)
#include "glossary_test.moc"
