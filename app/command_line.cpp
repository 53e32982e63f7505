#include "app/command_line.h"

#include "core/editing/placing.h"
#include "core/files/scene_file.h"
#include "core/files/table_file.h"
#include "core/models/prepare.h"

#include <cstdio>

namespace lab {

void tell(const QString& message)
{
    std::fputs(("attention-lab: " + QString(message).replace(u'\n', u' ') + u'\n').toUtf8().constData(), stderr);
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

CommandLine::CommandLine(const QStringList& arguments, const QString& description,
                         const QList<QCommandLineOption>& options)
{
    m_parser.setApplicationDescription(description);

    m_parser.addPositionalArgument("scene", tr("A scene file (.attn). Default: “Watch the man code”."), "[SCENE]");
    m_parser.addOptions({{"model", tr("Use this model."), "NAME"},
                         {"text", tr("Use this text."), "TEXT"},
                         {"second-text", tr("Use this second text."), "TEXT"},
                         {"matrix", tr("Take a matrix’s starting values from a table or .npy file."), "NAME=FILE"}});
    m_parser.addOptions(options);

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

bool CommandLine::overridesScene() const
{
    return std::ranges::any_of(std::array{"model", "text", "second-text", "matrix"},
                               [&](const char* option) { return m_parser.isSet(option); });
}

Change CommandLine::scene() const
{
    const QString path = scenePath();
    QStringList notices;
    Scene scene = path.isEmpty() ? Scene() : loadScene(path);
    if (const QString model = resolvedModel(m_parser.value("model"), ".");
        m_parser.isSet("model") && model != scene.model)
        scene = forModel(scene, model, notices);

    // A file's edits name its own tokens, so they are carried over to another text as they are in the window.
    const QString text = m_parser.isSet("text") ? m_parser.value("text") : scene.text;
    const QString second = m_parser.isSet("second-text") ? m_parser.value("second-text") : scene.secondText;
    const auto prepared = [&](const Plan* previous) {
        const auto work = [&] { return prepare(scene, previous); };
        return path.isEmpty() ? work() : within(path, work);
    };
    PlanPtr plan;
    if (scene.isGiven() || (scene.edits.isEmpty() && scene.matrices.empty() && scene.generated.isEmpty())) {
        scene.text = text;
        scene.secondText = second;
    } else if (text != scene.text || second != scene.secondText) {
        const Change change = withText(*prepared(nullptr), text, second);
        plan = change.plan;
        scene = plan->scene;
        notices += change.notices;
    }

    for (const QString& argument : m_parser.values("matrix")) {
        const qsizetype equals = argument.indexOf(u'=');
        if (equals <= 0)
            throw UsageError(tr("--matrix takes NAME=FILE, not %1.").arg(inQuotes(argument)));
        const MatrixId id = parseName(argument.left(equals));
        notices += supplyTable(scene, id, loadTable(argument.mid(equals + 1)));
    }
    plan = prepared(plan.get());
    if (!overridesScene())
        within(path, [&] { checkView(*plan); });
    return {plan, notices};
}

} // namespace lab
