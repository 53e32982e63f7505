// Chooses whose shares the arcs show, and offers the heads that the reader reads through most sharply.
#pragma once

#include "core/analysis/head_survey.h"
#include "ui/document/results.h"

#include <QComboBox>

namespace lab {

class ArcHeads : public QObject {
    Q_OBJECT

public:
    ArcHeads(ViewState& view, const Results& results, QObject* parent);

    QComboBox* combo() const { return m_combo; }
    /// `mainSource` is the token that the thickest arc leads to. Under a mean of all heads, the head in view, of which
    /// the page's sentences speak, becomes the one that reads it most sharply, unless the user has chosen another.
    void present(const Snapshot& snapshot, const HeadSurvey* survey, int mainSource);

private:
    void choose(int index);
    void showLink(const HeadLink& link, Reach arcs);

    ViewState& m_view;
    const Results& m_results;
    QComboBox* m_combo;
    std::vector<HeadLink> m_sharpest;
    HeadId m_followed;
    std::pair<Tokens, int> m_followedFor; ///< the text and its reader
};

} // namespace lab
