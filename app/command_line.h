// What all commands share: parsing, the scene with its overrides, and messages on standard error.
#pragma once

#include "core/base/error.h"
#include "core/editing/changes.h"

#include <QCommandLineParser>
#include <QCoreApplication>
#include <QIODevice>

namespace lab {

class UsageError : public Error {
public:
    using Error::Error;
};

/// Writes one line to standard error.
void tell(const QString& message);

/// Unbuffered, so that a write that fails says so.
QIODevice& standardOutput();

/// Adds --help and --version, which print and exit. Throws a UsageError for arguments that the parser doesn't know.
void parseArguments(QCommandLineParser& parser, const QStringList& arguments);

class CommandLine {
    Q_DECLARE_TR_FUNCTIONS(lab::CommandLine)

public:
    /// Adds the scene argument and its overrides to the options.
    CommandLine(const QStringList& arguments, const QString& description, const QList<QCommandLineOption>& options);

    const QCommandLineParser& parser() const { return m_parser; }
    /// Throws a UsageError if the option isn't a whole number in the range.
    int number(const QString& option, int absent, int least, int most) const;

    /// The place of the option's value among the names. Throws a UsageError if it is none of them.
    qsizetype choice(const QString& option, const QStringList& names) const;

    QString scenePath() const { return m_parser.positionalArguments().value(0); }
    bool overridesScene() const;
    Change scene() const;

private:
    static QList<QCommandLineOption> overridingOptions();

    QCommandLineParser m_parser;
};

} // namespace lab
