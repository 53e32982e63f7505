#include "ui/pages/tokenizer_table.h"

#include "core/base/limits.h"
#include "core/hub/cache.h"
#include "core/models/classroom.h"
#include "core/tokenizers/pretrained_tokenizer.h"
#include "ui/document/workspace.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>

namespace lab {

TokenizerTable::TokenizerTable(Workspace& workspace)
    : m_lines{{.title = tr("Classroom"), .tokenizer = makeClassroom({}, false)->tokenizer},
              {"GPT-2", {"distilbert/distilgpt2", "openai-community/gpt2"}},
              {"BERT", {"distilbert/distilbert-base-uncased", "google-bert/bert-base-uncased"}},
              {"T5", {"google-t5/t5-small", "google/flan-t5-small"}}}
    , m_job(new SideJob(workspace.results, this))
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(4, 0, 0, 0);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    for (Line& line : m_lines) {
        const int row = static_cast<int>(&line - m_lines.data());
        line.label = makeLabel(line.title, "label");
        line.chips = new TokenChips(22, Qt::AlignLeft);
        line.chips->setObjectName(line.title);
        line.chips->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        line.fetch = makeButton(tr("Download %1 to see its tokens").arg(line.models.value(0)), "fetchTokenizer");
        line.fetch->hide();
        grid->addWidget(line.label, row, 0);
        grid->addWidget(line.chips, row, 1);
        grid->addWidget(line.fetch, row, 1, Qt::AlignLeft);
        grid->setRowStretch(row, 1);
        connect(line.fetch, &QPushButton::clicked, this,
                [&workspace, model = line.models.value(0)] { Q_EMIT workspace.downloadWanted(model); });
    }
    connect(&workspace, &Workspace::downloaded, this, &TokenizerTable::load);
}

void TokenizerTable::showEvent(QShowEvent*)
{
    load();
}

void TokenizerTable::load()
{
    QList<QStringList> missing;
    for (const Line& line : m_lines)
        missing << (line.tokenizer ? QStringList() : line.models);
    m_job->run([this, missing](const Job& job) {
        std::map<qsizetype, std::shared_ptr<const Tokenizer>> loaded;
        for (qsizetype line = 0; line < missing.size(); ++line) {
            for (const QString& model : missing[line]) {
                job.check();
                if (const std::optional<CachedModel> cached = findInCache(model); cached && !loaded.contains(line))
                    loaded[line] = loadTokenizer(cached->folder);
            }
        }
        return [this, loaded] {
            for (const auto& [line, tokenizer] : loaded)
                m_lines[line].tokenizer = tokenizer;
            for (const Line& line : m_lines) {
                line.fetch->setVisible(!line.tokenizer);
                line.chips->setVisible(line.tokenizer != nullptr);
            }
            refresh();
        };
    });
}

void TokenizerTable::present(const QString& text)
{
    if (std::exchange(m_text, text) != text)
        refresh();
}

void TokenizerTable::refresh()
{
    for (const Line& line : m_lines) {
        if (!line.tokenizer)
            continue;
        const Tokens tokens = line.tokenizer->encode(m_text, limits::tokens);
        const bool past = tokens.size() > limits::tokens;
        line.chips->present(past ? QList<TokenChips::Chip>() : chipsOf(tokens, m_text, -1, false));
        line.label->setText(line.title + u'\n'
                            + (past ? tr("past %L1").arg(limits::tokens)
                                    : tr("%n token(s)", nullptr, static_cast<int>(tokens.size()))));
    }
}

} // namespace lab
