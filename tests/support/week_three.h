// An assignment of three questions, and answers to it.
#pragma once

#include <QByteArray>

namespace lab::test {

/// Step 1 asks for the shares without C, step 2 for a choice, and step 3 for the output.
inline QByteArray weekThree(bool vary = false)
{
    return R"({"format": 1, "title": "Week 3", "assignment": {"vary": )" + QByteArray(vary ? "true" : "false")
        + R"(}, "steps": [
        {"title": "Look", "from": "three-positions", "notes": "A private remark."},
        {"title": "Shares", "from": "c-excluded", "ask": {"cells": [{"at": "shares", "row": 0, "col": 0}, {"at": "shares", "row": 0, "col": 1}]}},
        {"title": "Pick", "from": "c-excluded", "ask": {"choices": [{"text": "Yes", "right": true}, {"text": "No"}]}},
        {"title": "Output", "from": "c-excluded", "ask": {"cells": [{"at": "output", "row": 0, "col": 0}]}}]})";
}

/// With ' for ".
inline QByteArray answersOf(const QByteArray& student, QByteArray answers, const QByteArray& lesson = "Week 3")
{
    return R"({"format": 1, "lesson": ")" + lesson + R"(", "student": ")" + student + R"(", "answers": [)"
        + answers.replace('\'', '"') + "]}";
}

inline const QByteArray allRight
    = "{'step': 1, 'typed': ['0.731', '0,269']}, {'step': 2, 'choice': 0}, {'step': 3, 'typed': ['1.46']}";
inline const QByteArray keptOldShares
    = "{'step': 1, 'typed': ['0.665', '0.245']}, {'step': 2, 'choice': 1}, {'step': 3, 'typed': ['1.462']}";

} // namespace lab::test
