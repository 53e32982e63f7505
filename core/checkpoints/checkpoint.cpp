#include "core/checkpoints/checkpoint.h"

#include "core/base/memory.h"
#include "core/checkpoints/stored_weights.h"
#include "core/hub/cache.h"
#include "core/hub/model_files.h"
#include "core/scene/model_folder.h"
#include "core/tokenizers/pretrained_tokenizer.h"

#include <QDir>

#include <mutex>
#include <thread>

namespace lab {
namespace {

struct FamilyInfo {
    const char* prefix;
    Family (*describe)(const Checkpoint&);
};

constexpr auto families = std::to_array<FamilyInfo>({
#define FAMILY(type, prefix, describe) {(prefix), (describe)},
#include "core/hub/family_list.h"
});

const FamilyInfo& familyOf(const JsonValue& config)
{
    const FamilyInfo& family = families.at(hub::modelTypeIn(config));
    if (config["quantization_config"].exists())
        throw Error(tr("quantized models (quantization_config) are not supported"));
    return family;
}

/// Where there is a generation_config.json, it alone says how generating starts and ends.
void readTokenIds(const QDir& folder, const JsonValue& config, Model& model)
{
    const bool own = folder.exists(hub::generationFile);
    within(own ? hub::generationFile : hub::configFile, [&] {
        const JsonValue json = own ? readJsonFile(folder.filePath(hub::generationFile)) : config;
        const JsonValue ends = json["eos_token_id"];
        for (const JsonValue& id : ends.raw().isDouble() ? std::vector{ends} : ends.items())
            model.endIds << id.toInt();
        if (const int start = json["bos_token_id"].raw().toInt(config["bos_token_id"].raw().toInt(unknownId));
            !model.architecture.takesSecondText() && Span{0, model.architecture.vocabulary}.contains(start))
            model.textStartId = start;
        if (!model.architecture.hasDecoder)
            return;
        const JsonValue start
            = json[json["decoder_start_token_id"].exists() ? "decoder_start_token_id" : "bos_token_id"];
        if (own && !start.exists())
            throw Error(
                tr("it has neither decoder_start_token_id nor bos_token_id, so the decoder has no first token"));
        model.startId = start.toIntOr(0, 0, model.architecture.vocabulary - 1);
    });
}

ModelPtr openFolder(const QString& folder, const QString& name, const QString& revision)
{
    if (!QDir(folder).exists())
        throw Error(tr("there is no such folder"));
    if (QDir(folder).exists(hub::adapterFile) && !(QDir(folder).exists(hub::configFile) && Tensors::areIn(folder)))
        throw hub::adapterRefusal();
    const QString configName = hub::configFile;
    const JsonValue config = within(configName, [&] { return readJsonFile(QDir(folder).filePath(configName)); });
    const FamilyInfo& info = *within(configName, [&] { return &familyOf(config); });
    const Tensors tensors = Tensors::ofFolder(folder);
    const Checkpoint checkpoint{config, tensors, info.prefix};
    const Family family = within(configName, [&] { return info.describe(checkpoint); });
    checkMemoryFor(StoredWeights(checkpoint, family).bytesInMemory());

    auto model = std::make_shared<Model>();
    const Architecture& architecture = model->architecture = family.architecture;
    model->tokenizer = loadTokenizer(folder);
    model->chat = architecture.takesSecondText() ? ChatTemplate() : ChatTemplate::ofFolder(folder);
    model->classes = family.classes;
    model->revision = revision;
    readTokenIds(folder, config, *model);
    model->summary = tr("%1 × %2, %3 wide")
                         .arg(tr("%n layers", nullptr, architecture.layers),
                              tr("%n heads", nullptr, architecture.heads), num(architecture.width));
    struct Loaded {
        std::mutex mutex;
        std::weak_ptr<const Parameters> weights; ///< for as long as any trace holds them
    };
    model->loadWeights = [=, prefix = checkpoint.prefix, loaded = std::make_shared<Loaded>()](const Job& job) {
        std::unique_lock lock(loaded->mutex, std::defer_lock);
        while (!lock.try_lock()) { // another job is reading them
            job.check();
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        if (std::shared_ptr<const Parameters> weights = loaded->weights.lock())
            return weights;
        std::shared_ptr<const Parameters> weights = within(name, [&] { // opened again, and closed as soon as it is read
            const Tensors files = Tensors::ofFolder(folder);
            return StoredWeights({config, files, prefix}, family).read(job);
        });
        loaded->weights = weights;
        return weights;
    };
    return model;
}

std::optional<CachedModel> cached(const QString& model, const QString& revision)
{
    const std::optional<CachedModel> exact = findInCache(model, revision);
    return exact ? exact : findInCache(model);
}

} // namespace

bool needsDownload(const Scene& scene)
{
    return scene.isPretrained() && isModelName(scene.model) && !cached(scene.model, scene.revision);
}

ModelPtr openCheckpoint(const QString& model, const QString& revision)
{
    if (!isFolder(model) && !isModelName(model))
        throw Error(tr("%1 is not a model: use “classroom”, “meanings”, “given”, a name such as "
                       "“openai-community/gpt2”, or a folder "
                       "that starts with /, ./ or ../")
                        .arg(inQuotes(model)));
    const std::optional<CachedModel> found = isFolder(model) ? CachedModel{model} : cached(model, revision);
    if (!found)
        throw Error(tr("%1 is not on this computer. Fetch it with “attention-lab download %1”. (A folder starts with "
                       "/, ./ or ../)")
                        .arg(model));

    static std::mutex mutex;
    static std::map<QString, std::weak_ptr<const Model>> open;
    const auto remembered = [&](const ModelPtr& fresh) {
        const std::scoped_lock lock(mutex);
        std::weak_ptr<const Model>& known = open[QDir(found->folder).absolutePath()];
        known = known.expired() ? fresh : known.lock();
        return known.lock();
    };
    const ModelPtr known = remembered(nullptr);
    return known ? known : remembered(within(model, [&] { return openFolder(found->folder, model, found->revision); }));
}

} // namespace lab
