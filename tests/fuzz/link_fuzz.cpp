// A link is refused, or holds JSON that a new link holds unchanged. What opens from one names no folder.
#include "core/files/link.h"
#include "core/files/scene_file.h"
#include "core/scene/model_folder.h"
#include "core/teaching/lesson_file.h"
#include "tests/fuzz/harness.h"

using namespace lab;
using namespace lab::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    // A changed link hardly ever passes zlib's checksum, so the input is also tried as the content of a sound one.
    const QByteArray bytes = bytesOf(data, size);
    const QString packed = qCompress(bytes).sliced(4).toBase64(QByteArray::Base64UrlEncoding);
    for (const QString& link : {QString::fromUtf8(bytes), QString("#scene=" + packed)}) {
        accepts([&] {
            const LinkKind kind = linkKindOf(link).value_or(LinkKind::Scene);
            const JsonValue json = jsonInLink(link);
            require(jsonInLink(makeLink({}, kind, json)).raw() == json.raw(), "a link holds what it was made of");
        });
    }

    const auto requireNoFolder = [](const Scene& scene) {
        require(!isFolder(scene.model) && !(scene.pinned && isFolder(scene.pinned->model)), "a link names no folder");
    };
    accepts([&] { requireNoFolder(loadScene("#scene=" + packed)); });
    accepts([&] {
        for (const Step& step : loadLesson("#lesson=" + packed).steps)
            requireNoFolder(step.scene);
    });
    return 0;
}
