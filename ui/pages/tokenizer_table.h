// The same text cut by several tokenizers, one above the other.
#pragma once

#include "ui/document/side_job.h"
#include "ui/plots/token_chips.h"

class QLabel;
class QPushButton;

namespace lab {

class TokenizerTable : public QWidget {
    Q_OBJECT

public:
    explicit TokenizerTable(Workspace& workspace);

    void present(const QString& text);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Line {
        QString title;
        QStringList models; ///< any of them has this tokenizer
        QLabel* label = nullptr;
        TokenChips* chips = nullptr;
        QPushButton* fetch = nullptr;
        std::shared_ptr<const Tokenizer> tokenizer;
    };

    void load();
    void refresh();

    std::vector<Line> m_lines;
    QString m_text;
    SideJob* m_job;
};

} // namespace lab
