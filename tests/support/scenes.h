// Short ways to make scenes and to compare numbers in tests.
#pragma once

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/editing/changes.h"
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "tests/support/suite.h"

namespace lab::test {

/// A scene from its JSON members, with ' for ".
Scene sceneOf(QByteArray members);
/// A link of that kind around JSON with ' for ", which nothing has checked.
QString linkOf(const char* kind, QByteArray json);
/// Scores 2, 1, 0 and values (2,0), (0,2), (1,1), with these edits.
Scene threePositions(const QByteArray& edits = {});
/// Given numbers within the limits whose scores, 7 × 10^32, overflow at a scale of a million.
Scene nearlyOverflowing();
Sheet sheetOf(const Scene& scene, Arithmetic arithmetic = {});
Table numbers(const Sheet& sheet, const QString& name);
Table numbers(const Scene& scene, const QString& name, Arithmetic arithmetic = {});

/// The largest difference; infinite if the shapes differ or a number is NaN.
double distance(const Table& a, const Table& b);
QByteArray printed(const Table& table);
/// The message of the Error that `action` throws.
QString errorOf(const std::function<void()>& action);

QString randomText(Random& random, int words);
/// A classroom or given scene of random sizes and settings.
Scene randomScene(Random& random);
/// An edit of any matrix that can be set.
Edit randomEdit(Random& random, const Plan& plan);
std::vector<MatrixId> allMatrices(const Plan& plan);

} // namespace lab::test

#define COMPARE_NEAR(actual, expected, tolerance)                                                                      \
    do {                                                                                                               \
        const lab::Table& actualNumbers = (actual);                                                                    \
        const lab::Table& expectedNumbers = (expected);                                                                \
        QVERIFY2(lab::test::distance(actualNumbers, expectedNumbers) <= (tolerance),                                   \
                 (lab::test::printed(actualNumbers) + " is not " + lab::test::printed(expectedNumbers)).constData());  \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString wholeText = QString(text); /* a copy, since it may be part of a temporary */                     \
        QVERIFY2(wholeText.contains(part), qUtf8Printable(wholeText));                                                 \
    } while (false)
