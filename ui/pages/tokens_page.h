// The text cut into pieces, with ids and positions.
#pragma once

#include "ui/pages/page_widget.h"
#include "ui/pages/tokenizer_table.h"

class QLineEdit;
class QListView;

namespace lab {

class VocabularyModel;

class TokensPage : public PageWidget {
    Q_OBJECT

public:
    explicit TokensPage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;

private:
    TokenChips* m_chips;
    Card* m_tokens;
    VocabularyModel* m_words;
    QListView* m_list;
    QLineEdit* m_search;
    Card* m_vocabulary;
    TokenizerTable* m_table;
    Card* m_comparison;
    bool m_comparing = true;
};

} // namespace lab
