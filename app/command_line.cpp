#include "app/command_line.h"

#include "core/editing/attention_file.h"
#include "core/editing/overrides.h"
#include "core/files/link.h"
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "core/tables/table_file.h"
#include "ui/pages/pages.h"

#include <QFile>
#include <cstdio>

namespace lab {

void tell(const QString& message)
{
    std::fputs(("attention-lab: " + QString(message).replace(u'\n', u' ') + u'\n').toUtf8().constData(), stderr);
}

QIODevice& standardOutput()
{
    static QFile out;
    if (!out.isOpen() && !out.open(fileno(stdout), QIODevice::WriteOnly | QIODevice::Unbuffered))
        throw Error(out.errorString());
    return out;
}

void parseArguments(QCommandLineParser& parser, const QStringList& arguments)
{
    parser.addOption({{"h", "help"}, tr("Show this help.")});
    parser.addVersionOption();
    if (!parser.parse(arguments))
        throw UsageError(parser.errorText());
    if (parser.isSet("help"))
        parser.showHelp();
    if (parser.isSet("version"))
        parser.showVersion();
}

QList<QCommandLineOption> CommandLine::overridingOptions()
{
    return {{"model", tr("Use this model."), "NAME"},
            {"text", tr("Use this text."), "TEXT"},
            {"second-text", tr("Use this second text."), "TEXT"},
            {"chat", tr("Make the text a user’s turn in a chat, in the model’s own format.")},
            {"system", tr("Begin the chat with this system turn. Implies --chat."), "TEXT"},
            {"start-token", tr("Put the model’s start token before the text.")},
            {"compared-text", tr("Compare with this text of as many tokens, and take patches from it."), "TEXT"},
            {"matrix",
             tr("Take a matrix’s starting values from a table, .npy or safetensors file. NAME.T transposes it."),
             "NAME=FILE"},
            {"labels", tr("Name the tokens of given numbers, one a line."), "FILE"}};
}

CommandLine::CommandLine(const QStringList& arguments, const QString& description,
                         const QList<QCommandLineOption>& options)
{
    m_parser.setApplicationDescription(description);

    m_parser.addPositionalArgument(
        "scene",
        tr("A scene file (.attn), a link, or saved attention (.npy, .safetensors). Default: “Watch the man code”."),
        "[SCENE]");
    m_parser.addOptions(overridingOptions() + options);

    parseArguments(m_parser, arguments);
    if (m_parser.positionalArguments().size() > 1)
        throw UsageError(tr("Expected one scene, but %1 follows it.").arg(inQuotes(m_parser.positionalArguments()[1])));
}

int CommandLine::number(const QString& option, int absent, int least, int most) const
{
    if (!m_parser.isSet(option))
        return absent;
    bool ok = false;
    const int value = m_parser.value(option).toInt(&ok);
    if (!ok || value < least || value > most)
        throw UsageError(tr("--%1 takes a whole number from %2 to %3.").arg(option, num(least), num(most)));
    return value;
}

qsizetype CommandLine::choice(const QString& option, const QStringList& names) const
{
    const qsizetype index = names.indexOf(m_parser.value(option).toLower());
    if (index < 0)
        throw UsageError(tr("--%1 takes one of: %2.").arg(option, names.join(", ")));
    return index;
}

bool CommandLine::overridesScene() const
{
    return std::ranges::any_of(overridingOptions(),
                               [&](const QCommandLineOption& option) { return m_parser.isSet(option); });
}

Change CommandLine::scene() const
{
    const QString path = scenePath();
    const Scene scene = path.isEmpty() ? Scene() : isAttentionPath(path) ? loadAttention(path) : loadScene(path);
    const QString name = sourceName(path);
    within(name, [&] { checkPage(allPages(), scene); });
    const auto given = [&](const char* option) {
        return m_parser.isSet(option) ? std::optional(m_parser.value(option)) : std::nullopt;
    };
    Overrides overrides{given("model"),         given("text"),   given("second-text"),
                        m_parser.isSet("chat"), given("system"), m_parser.isSet("start-token"),
                        given("compared-text")};
    if (overrides.model)
        overrides.model = resolvedModel(*overrides.model, ".");
    for (const QString& argument : m_parser.values("matrix")) {
        const qsizetype equals = argument.indexOf(u'=');
        if (equals <= 0)
            throw UsageError(tr("--matrix takes NAME=FILE, not %1.").arg(inQuotes(argument)));
        const QString name = argument.left(equals);
        const bool transposes = name.endsWith(".T");
        const MatrixId id = parseName(transposes ? name.chopped(2) : name);
        TableStack stack = loadTables(argument.mid(equals + 1));
        if (transposes)
            std::ranges::transform(stack.tables, stack.tables.begin(), &LabelledTable::transposed);
        overrides.matrices.emplace_back(id, std::move(stack));
    }
    if (m_parser.isSet("labels"))
        overrides.labels = loadLabels(m_parser.value("labels"));
    Change change = withOverrides(scene, std::move(overrides), name);
    if (!overridesScene())
        within(name, [&] { checkView(*change.plan); });
    return change;
}

} // namespace lab
