#include "core/hub/model_files.h"

#include "core/base/json.h"
#include "core/hub/layout.h"

namespace lab::hub {

void checkModelType(const QString& configPath)
{
    const QStringList known{"gpt2", "bert", "distilbert", "llama", "t5"};
    const QString type = within(configFile, [&] { return readJsonFile(configPath)["model_type"].toString(); });
    if (!known.contains(type)) {
        throw Error(tr("models of type %1 aren’t supported; choose one of these types: %2")
                        .arg(inQuotes(type), known.join(", ")));
    }
}

QStringList shardsIn(const QString& indexPath)
{
    return within(indexFile, [&] {
        const JsonValue map = readJsonFile(indexPath)["weight_map"];
        QStringList shards;
        for (const QString& tensor : map.keys())
            shards << map[tensor].toString();
        shards.removeDuplicates();
        shards.sort();

        if (shards.isEmpty())
            throw map.error(tr("names no files"));
        for (const QString& shard : shards) {
            if (!isSafePath(shard) || !shard.endsWith(".safetensors"))
                throw map.error(tr("%1 is not a safetensors file in the model’s folder").arg(inQuotes(shard)));
        }
        return shards;
    });
}

} // namespace lab::hub
