#include "ui/pages/page_stack.h"

#include "core/base/text.h"
#include "ui/pages/attention_page.h"
#include "ui/pages/block_page.h"
#include "ui/pages/embedding_page.h"
#include "ui/pages/given_page.h"
#include "ui/pages/heads_page.h"
#include "ui/pages/matrix_page.h"
#include "ui/pages/output_page.h"
#include "ui/pages/overview_page.h"
#include "ui/pages/prediction_page.h"
#include "ui/pages/qkv_page.h"
#include "ui/pages/side_by_side_page.h"
#include "ui/pages/slide_page.h"
#include "ui/pages/spread_page.h"
#include "ui/pages/tokens_page.h"
#include "ui/pages/train_page.h"

namespace lab {
namespace {

PageWidget* makePage(Page page, bool given, Document& document)
{
    switch (page) {
    case Page::Tokens: return new TokensPage(document);
    case Page::Embedding: return new EmbeddingPage(document);
    case Page::Qkv: return new QkvPage(document);
    case Page::Attention: return new AttentionPage(document);
    case Page::Output: return new OutputPage(document);
    case Page::Heads: return new HeadsPage(document);
    case Page::Train: return new TrainPage(document);
    case Page::Prediction: return new PredictionPage(document);
    case Page::Slide: return new SlidePage(document);
    case Page::Block: return new BlockPage(document);
    case Page::SideBySide: return new SideBySidePage(document);
    case Page::Spread: return new SpreadPage(document);
    case Page::Matrix: return new MatrixPage(document);
    default: break;
    }
    return given ? static_cast<PageWidget*>(new GivenPage(document)) : new OverviewPage(document);
}

} // namespace

Page homeOf(const Plan& plan, Stage stage)
{
    using enum Stage;
    const auto among = [stage](std::initializer_list<Stage> stages) { return std::ranges::count(stages, stage) > 0; };
    if (among({Embedding, Position, TokenType, Input, QRotated, KRotated})
        || (stage == EmbeddingTable && showsWholeTable(plan)))
        return hasPage(plan, Page::Embedding) ? Page::Embedding : Page::Qkv;
    if (among({AttentionInput, Wq, Wk, Wv, Q, K, V}))
        return hasPage(plan, Page::Qkv) ? Page::Qkv : Page::Output;
    if (among({Dots, Scores, Rescaled, Mask, Exponentials, Totals, Shares}))
        return Page::Attention;
    if (stage == Output)
        return Page::Output;
    if (stage == Logits)
        return Page::Prediction;
    // The Block page shows the steps outside the heads, with their weights, but none of the model's own tables.
    const StageInfo& info = infoOf(stage);
    const bool table = stage == PositionBiasTable || (info.scope == Scope::Model && info.nature == Nature::Learned);
    return info.scope != Scope::Head && !table && hasPage(plan, Page::Block) ? Page::Block : Page::Matrix;
}

QList<PageTab> tabsFor(const Plan& plan)
{
    QList<PageTab> tabs{{Page::Overview, tr("Overview")},
                        {Page::Tokens, tr("Tokens")},
                        {Page::Embedding, tr("Embedding")},
                        {Page::Qkv, tr("Q K V")},
                        {Page::Attention, tr("Attention")},
                        {Page::Output, tr("Output")},
                        {Page::Heads, tr("Heads")},
                        {Page::Block, tr("Block")},
                        {Page::Train, tr("Train")},
                        {Page::Prediction, tr("Prediction")},
                        {Page::SideBySide, tr("Side by side")}};
    tabs.removeIf([&](const PageTab& tab) { return !hasPage(plan, tab.page); });
    return tabs;
}

void showPage(Document& document, Page page)
{
    if (page == Page::SideBySide && !document.view().pinned)
        pinScene(document);
    else
        document.changeView([page](View& view) { view.page = page; });
}

PageStack::PageStack(Document& document) : m_document(document)
{
    connect(&document, &Document::repaintDue, this, &PageStack::refresh);
}

PageWidget* PageStack::pageFor(Page page, bool given)
{
    PageWidget*& widget = m_pages[{page, given}];
    if (!widget) {
        widget = makePage(page, given, m_document);
        widget->setParent(this);
    }
    return widget;
}

void PageStack::refresh()
{
    const Snapshot* snapshot = m_document.snapshot();
    if (!snapshot)
        return;
    // The page follows a click at once, unless the numbers on screen are still those of a model without it.
    const Page page = hasPage(snapshot->plan(), m_document.view().page) ? m_document.view().page : Page::Overview;
    PageWidget* wanted = pageFor(page, page == Page::Overview && !snapshot->has(Stage::Wq));
    if (PageWidget* previous = std::exchange(m_current, wanted); previous != wanted) {
        wanted->setGeometry(rect());
        wanted->show();
        if (previous)
            previous->hide();
    }
    wanted->refresh();
}

void PageStack::reveal(Cell cell)
{
    const Plan& plan = m_document.plan();
    cell.matrix = throughCopy(plan, cell.matrix);
    const bool here
        = m_current && (m_current->shows(cell.matrix) || m_current->shows(m_document.view().head[cell.matrix.stage]));
    m_document.select(cell);
    if (!here && m_document.view().page != Page::Matrix)
        m_document.changeView([&](View& view) { view.page = homeOf(plan, cell.matrix.stage); });
}

void PageStack::resizeEvent(QResizeEvent*)
{
    if (m_current)
        m_current->setGeometry(rect());
}

void PageStack::showEvent(QShowEvent*)
{
    refresh();
}

} // namespace lab
