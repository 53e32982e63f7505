// The text cut into pieces, with ids and positions.
#include "core/explanation/words.h"
#include "ui/pages/page_widget.h"
#include "ui/pages/tokenizer_table.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QAbstractListModel>
#include <QLineEdit>
#include <QListView>

namespace lab {
namespace {

using enum Stage;

/// The words of a vocabulary that hold the searched text. Those of the sentence come first, and are lit.
class VocabularyModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void present(const Plan& plan, const QString& search)
    {
        constexpr int mostShown = 2000;
        QList<int> used;
        for (const Token& token : plan.first + plan.second) {
            if (token.id != unknownId && !used.contains(token.id))
                used << token.id;
        }
        if (m_tokenizer == plan.model->tokenizer && m_used == used && m_search == search)
            return;
        beginResetModel();
        m_tokenizer = plan.model->tokenizer;
        m_used = used;
        m_search = search;
        m_ids = used;
        const auto misses = [&](int id) { return !m_tokenizer->textOf(id).contains(search, Qt::CaseInsensitive); };
        m_ids.removeIf(misses);
        for (int id = 0; id < plan.architecture().vocabulary && m_ids.size() < mostShown; ++id) {
            if (!misses(id) && !used.contains(id))
                m_ids << id;
        }
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_ids.size());
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const int id = m_ids[index.row()];
        if (role == Qt::DisplayRole)
            return QString(QString::number(id) + "  " + labelOf(m_tokenizer->textOf(id)));
        if (role == Qt::SizeHintRole)
            return QSize(px(142), px(26));
        return role == Qt::BackgroundRole && m_used.contains(id) ? theme().accentSoft : QVariant();
    }

private:
    std::shared_ptr<const Tokenizer> m_tokenizer;
    QString m_search;
    QList<int> m_used;
    QList<int> m_ids;
};

class TokensPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::TokensPage)

public:
    explicit TokensPage(Workspace& workspace);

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

TokensPage::TokensPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_chips(new TokenChips(34))
    , m_tokens(addCard(m_chips))
    , m_words(new VocabularyModel(this))
    , m_list(new QListView)
    , m_search(new QLineEdit)
    , m_vocabulary(addCard(m_list))
    , m_table(new TokenizerTable(workspace))
    , m_comparison(addCard(m_table))
{
    m_list->setModel(m_words);
    m_list->setAccessibleName(tr("Vocabulary"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setFlow(QListView::LeftToRight);
    m_list->setWrapping(true);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setUniformItemSizes(true);
    m_list->setSpacing(1);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_search->setPlaceholderText(tr("Find a word"));
    m_search->setAccessibleName(tr("Find a word"));
    const auto switchButton = [this](const QString& text, const QString& name, bool comparing) {
        QPushButton* button = makeButton(text, name);
        connect(button, &QPushButton::clicked, this, [this, comparing] {
            m_comparing = comparing;
            refresh();
        });
        return button;
    };
    m_vocabulary->setControl(together({m_search, switchButton(tr("Compare tokenizers"), "compareTokenizers", true)}));
    m_comparison->setControl(switchButton(tr("Show the vocabulary"), "showVocabulary", false));
    m_comparison->setHeading(0, tr("The same text in four tokenizers"));

    connect(m_search, &QLineEdit::textChanged, this, &PageWidget::refresh);
    connect(m_chips, &TokenChips::picked, this,
            [&workspace](int index) { workspace.view.select({workspace.view->head[Stage::Embedding], index, 0}); });
}

QString TokensPage::purpose(const Snapshot&) const
{
    return tr(
        "A model reads numbers, not letters: the text is cut into tokens, and each is looked up in a vocabulary.");
}

void TokensPage::present(const Snapshot& snapshot, const QRect& area)
{
    const Plan& plan = snapshot.plan();
    const Tokens& tokens = plan.tokensOf(snapshot.view.head.stack);
    m_chips->present(chipsOf(plan, snapshot.view.head.stack, snapshot.reader(), true), workspace().results.isStale());
    m_tokens->setHeading(0, tr("%n token(s)", nullptr, static_cast<int>(tokens.size())),
                         tr("the id says which word, and the position says where · dotted: added, or not in the "
                            "vocabulary · ␣ is a space"));
    if (m_comparing)
        m_table->present(plan.textOf(snapshot.view.head.stack));
    else
        m_words->present(plan, m_search->text());
    m_vocabulary->setHeading(
        0, tr("The vocabulary: %n (entry|entries), each with its id", nullptr, plan.architecture().vocabulary));

    const QList<QRect> rows = down(area, {{0, tokens.size() > 12 ? 0.8 : 0.58}, {0, 1}});
    m_tokens->place(rows[0]);
    m_vocabulary->place(m_comparing ? QRect() : rows[1]);
    m_comparison->place(m_comparing ? rows[1] : QRect());
}

} // namespace

Page describeTokensPage()
{
    return {.name = "tokens",
            .title = QT_TRANSLATE_NOOP("lab", "Tokens"),
            .isFor = [](const Plan& plan) { return plan.catalog.has(HeadId{}[Embedding]); },
            .subject = Embedding,
            .make = makePage<TokensPage>};
}

} // namespace lab
