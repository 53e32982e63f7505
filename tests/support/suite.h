// Many suites share one executable, whose first argument says what to run: "core-tests scene_test [QTEST OPTIONS]".
#pragma once

#include <QFileInfo>
#include <QTest>

#include <functional>
#include <map>

namespace lab::test {

/// Takes the arguments, less the one that chose it, and returns the exit status.
using EntryPoint = std::function<int(const QStringList& arguments)>;

inline std::map<QString, EntryPoint>& entryPoints()
{
    static std::map<QString, EntryPoint> byName;
    return byName;
}

template <class Suite>
bool addSuite(const char* file)
{
    return entryPoints()
        .emplace(QFileInfo(file).baseName(),
                 [](const QStringList& arguments) {
                     Suite suite;
                     return QTest::qExec(&suite, arguments);
                 })
        .second;
}

inline bool addCommand(const char* name, int (*function)(const QString&))
{
    return entryPoints()
        .emplace(name, [function](const QStringList& arguments) { return function(arguments.value(1)); })
        .second;
}

} // namespace lab::test

/// Ends a suite's file, before its .moc is included. The suite runs under the name of the file.
#define TEST_SUITE(Suite) [[maybe_unused]] const bool added##Suite = lab::test::addSuite<Suite>(__FILE__);

/// Makes "EXECUTABLE name ARGUMENT" call `int function(const QString& argument)`, for work in a process of its own.
#define TEST_COMMAND(name, function)                                                                                   \
    [[maybe_unused]] const bool function##Added = lab::test::addCommand(name, function);
