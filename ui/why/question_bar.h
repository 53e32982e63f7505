// The top of the Why page: the two tokens, the compared text or the pairs, and the differences.
#pragma once

#include "core/analysis/pairs.h"
#include "ui/why/token_field.h"
#include "ui/widgets/text_box.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace lab {

class QuestionBar : public QFrame {
    Q_OBJECT

public:
    enum Subject : std::uint8_t { MeanOfPairs, SpreadOfPairs, OneText };

    explicit QuestionBar(Workspace& workspace);

    Subject subject() const { return m_subject; }
    /// For the page to connect and to name.
    QPushButton* stopButton() const { return m_stop; }
    /// `why` may be null. `about` is what the pairs have to say of themselves.
    void present(const Snapshot& snapshot, const Why* why, bool stale, const QString& about);

Q_SIGNALS:
    void subjectChanged();
    void differencePicked();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void followScene();
    void choosePair(int index);
    void typeCompared();
    void markDifference(const Plan& plan);
    const QList<int>& likeliest(const Snapshot& snapshot);

    Workspace& m_workspace;
    TokenField* m_token;
    QLabel* m_andNot;
    TokenField* m_versus;
    QWidget* m_question;
    QLabel* m_ofPairs;
    QPushButton* m_start;
    QPushButton* m_stop;
    QLabel* m_what;
    QPushButton* m_difference;
    QLabel* m_comparedWith;
    TextBox* m_compared;
    QLabel* m_about;
    QComboBox* m_pairs;
    QLabel* m_there;
    QLabel* m_comparedDifference;

    Subject m_subject = OneText;
    PlanPtr m_followed;
    PlanPtr m_typingFrom;
    int m_typingKey = Document::neverMerges;
    bool m_typing = false;
    bool m_markedDark = false;
    Grid m_logits; ///< that the likeliest tokens were taken from
    QList<int> m_likeliest;
};

} // namespace lab
