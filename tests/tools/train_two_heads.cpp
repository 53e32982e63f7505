// Prints resources/examples/two-heads-trained.attn, freshly trained.
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "core/training/link_task.h"
#include "core/training/trainer.h"

#include <cstdio>

using namespace lab;

int main()
{
    // In "Watch the man code", head 0 learns to read the word before, and in head 1 the other words read "man",
    // which reads its verb.
    const std::vector<std::vector<Link>> linksOfHead{{{0, 0}, {1, 0}, {2, 1}, {3, 2}},
                                                     {{0, 2}, {1, 2}, {2, 3}, {3, 2}}};
    constexpr double enough = 0.85; // short of 1, so that a mask or a rescaling still moves the shares

    Scene scene{.settings = {.embeddingSize = 4, .headSize = 2, .heads = 2, .block = true}, .view = {.page = "heads"}};
    for (int head = 0; head < scene.settings.heads; ++head) {
        Trainer trainer(linkTask(*prepare(scene), {.head = head}, linksOfHead[head], scene.settings.seed));
        while (trainer.loss().weakest() < enough && trainer.steps() < Trainer::mostSteps)
            trainer.step(trainer.task().rate);
        // Two decimals, so that the weights on a projector are the very weights in use.
        for (const auto& [id, numbers] : trainer.moment().weights)
            scene.matrices[id]
                = std::make_shared<const Table>(numbers->unaryExpr([](double x) { return roundDecimal(x, 2); }));
    }
    return std::fputs(sceneText(scene).constData(), stdout) < 0 ? 1 : 0;
}
