// What a worksheet and its key say: the given numbers, and each step of one head worked on paper.
#pragma once

#include "core/teaching/checking.h"

namespace lab {

/// A matrix, or the part of it that a worksheet is about.
struct PaperGrid {
    struct Box {
        QString text;
        bool excluded = false;
        bool edited = false; ///< an edit fixes it, so it is printed even where the rest is blank
    };

    QString title;
    QStringList rowLabels;
    QStringList colLabels;
    std::vector<std::vector<Box>> boxes; ///< rows × columns
    bool learned = false;
};

/// For the key: the cell "the, man", and its working "7.389 ÷ 10.107 = 0.731".
struct WorkedLine {
    QString cell;
    QString working;
};

struct WorksheetStep {
    QString heading;
    QString instruction;
    PaperGrid grid;
    std::vector<WorkedLine> lines;
    QStringList remarks; ///< for the key
};

/// One of a sheet's results, as a question of its own.
struct SheetResult {
    QString kind; ///< results of one kind are equally hard
    QString name; ///< "the share of “A”"
    std::function<AnswerKey()> key;
};

struct Worksheet {
    QString title;
    QString variant;         ///< "Variant 2"; empty for a scene as it is
    std::optional<int> seed; ///< of a variant. It gives the key, so only the key shows it
    QString code;            ///< follows from the numbers, so that a sheet and its key can be matched
    QString introduction;
    QStringList conditions; ///< which part is worked, the mask, the scale and the edits
    std::vector<PaperGrid> given;
    std::vector<WorksheetStep> steps;
    std::vector<SheetResult> results;

    QString label(bool ofKey) const;

    Q_DECLARE_TR_FUNCTIONS(lab::Worksheet)
};

struct WorksheetPart {
    View view;              ///< its head is worked, or on Cache or Blocks that page
    std::optional<int> row; ///< to work where not all are; unset, the one that may read most
    bool oneRow = false;    ///< even if all would fit
    int decimals = 3;

    /// The head, the selected row and the decimals of a view.
    static WorksheetPart inView(const Plan& plan, const View& view);
};

/// "7.389 ÷ 10.107 = 0.731"
QString workingOf(const Equation& equation);

/// Throws an Error if no part of the head is small enough for paper.
void checkFitsOnPaper(const Plan& plan, const HeadId& head);

/// Starts as early in the head, and takes as many rows, as can be worked by hand. The trace has reached the head.
Worksheet makeWorksheet(const Trace& trace, const WorksheetPart& part);

} // namespace lab
