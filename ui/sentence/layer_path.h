// A word's way through the layers of a real model, between the same word in two sentences that can be typed over.
#pragma once

#include "core/analysis/word_path.h"
#include "ui/document/side_job.h"
#include "ui/plots/plot.h"
#include "ui/widgets/glide.h"
#include "ui/widgets/lateness.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace lab {

class LayerPath : public QWidget {
    Q_OBJECT

public:
    LayerPath(Results& results, ViewState& view);

    /// The two sentences for the reader: the view's own, or else a ready pair. None if it can't be followed.
    static QStringList sentencesFor(const Snapshot& snapshot);
    void present(const Snapshot& snapshot);

    /// One for each layer; none while `note` says why.
    const VectorXd& positions() const { return m_path.now; }
    const QString& note() const { return m_path.note; }
    /// Which sense the word ends nearer to; empty while there are no positions.
    QString verdict() const;

Q_SIGNALS:
    void finished();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    /// What the edits of a scene leave as it is.
    struct Ends {
        Scene unedited;
        Span tokens;
        QStringList sentences;
        Table a;
        Table b;
        VectorXd positions;
    };
    struct Path {
        std::shared_ptr<const Ends> ends;
        VectorXd now;
        QString note;
    };

    static Path follow(const Trace& trace, const Word& word, const QStringList& sentences,
                       std::shared_ptr<const Ends> ends, const Job& job);
    void take(const Path& path);
    void takeSentences();
    Axes axes() const;

    const Results& m_results;
    ViewState& m_view;
    std::array<QLineEdit*, 2> m_fields;
    std::array<QLabel*, 2> m_labels{};
    QStringList m_senses; ///< what the two sentences stand for
    SideJob* m_job;
    Path m_path;
    QString m_word;
    Lateness m_lateness{*this};
    Glide m_glide{*this};
};

} // namespace lab
