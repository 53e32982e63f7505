// The command line: its subcommands and their exit status.
#pragma once

#include <QStringList>

#include <memory>

class QWidget;

namespace lab {

/// Returns 0; 1 for bad input, with one line on standard error; 2 for wrong usage.
int runProgram(int& argc, char** argv);

void runCompute(const QStringList& arguments);
void runDownload(const QStringList& arguments);
void runEffects(const QStringList& arguments);
void runExport(const QStringList& arguments);
void runGrade(const QStringList& arguments);
void runLink(const QStringList& arguments);
void runTrain(const QStringList& arguments);
void runWhy(const QStringList& arguments);
void runWorksheet(const QStringList& arguments);
std::unique_ptr<QWidget> openWindow(const QStringList& arguments);

} // namespace lab
