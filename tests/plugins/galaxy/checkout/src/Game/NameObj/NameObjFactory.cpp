#include "Game/Enemy/Garden.hpp"

namespace {
const Name2CreateFunc cCreateTable[] = {
    {"Snail", createNameObj<Crawler>, "Snail"},
    // {"Ghost", createNameObj<Ghost>, nullptr},
    {"Slug", createNameObj<Crawler>, nullptr},
    {"FastSnail", MR::createFastCrawler, nullptr},
    {"Sketch", createNameObj<Sketch>, nullptr},
    {"Husk", createNameObj<Husk>, nullptr},
    {"Typo", createNameObj<Typo>, nullptr},
    {"Director", createNameObj<Director>, nullptr},
    {"Latecomer", createNameObj<Latecomer>, nullptr},
    {"Hoarder", createNameObj<Hoarder>, nullptr},
    {"PondCube", createBaseOriginCube<AreaObj>, nullptr},
    {"GlobalPlaneGravity", MR::createPlaneGravity, nullptr},
};
}
