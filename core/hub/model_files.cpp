#include "core/hub/model_files.h"

#include "core/base/json.h"
#include "core/hub/layout.h"

namespace lab::hub {

QStringList listOfModelTypes()
{
    return {
#define FAMILY(type, prefix, describe) (type),
#include "core/hub/family_list.h"
    };
}

qsizetype modelTypeIn(const JsonValue& config)
{
    const QStringList known = listOfModelTypes();
    const QString type = config["model_type"].toString();
    if (!known.contains(type))
        throw Error(lab::tr("the model_type %1 is not supported; these are: %2").arg(inQuotes(type), known.join(", ")));
    return known.indexOf(type);
}

Error adapterRefusal()
{
    return Error(
        lab::tr("this is a LoRA adapter (it has adapter_config.json), which holds only changes to another model. Merge "
                "the two with PEFT’s merge_and_unload(), and open the folder that save_pretrained() then writes"));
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
            throw map.error(lab::tr("names no files"));
        for (const QString& shard : shards) {
            if (!isSafePath(shard) || !shard.endsWith(".safetensors"))
                throw map.error(lab::tr("%1 is not a safetensors file in the model’s folder").arg(inQuotes(shard)));
        }
        return shards;
    });
}

} // namespace lab::hub
