#include "plugins/papermario/checkout/linking.h"

#include "core/base/readers.h"
#include "core/c/checkout/checkout_options.h"
#include "core/c/checkout/definition_index.h"
#include "plugins/papermario/checkout/folders.h"
#include "plugins/papermario/checkout/reader.h"
#include "plugins/papermario/source/compile.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

using SourcesByName = std::map<std::string, FileId, std::less<>>;

const SourcesByName& ourDefinitions() {
    static const auto all = [] {
        SourcesByName found{{"gItemTable", CheckoutReader::generated("item_table.c")}};
        for (const auto* name : {"frame.c", "player.c", "scenery.c", "effects.c", "items.c", "matrices.c"}) {
            const FileId file(fmt::format(":/papermario/checkout/{}", name));
            for (const auto& definition : c::outlineDefinitions(*DiskReader().read(file)).definitions)
                if (!definition.isStatic)
                    found.emplace(definition.name, file);
        }
        return found;
    }();
    return all;
}

/// Helpers and behaviours that the preview has for maps outside a checkout. A checkout's own win.
bool yieldsToCheckout(std::string_view name) {
    constexpr std::array names{"BasicAI_Main",
                               "MakeLerp",
                               "UpdateLerp",
                               "AddVectorPolar",
                               "GetDist2D",
                               "IsPlayerWithin",
                               "AwaitPlayerApproach",
                               "AwaitPlayerLeave",
                               "GetEntryID",
                               "GetLoadType",
                               "PlayEffect_impl",
                               "sin_deg",
                               "cos_deg",
                               "sin_rad",
                               "cos_rad",
                               "clamp_angle",
                               "dist2D",
                               "dist3D",
                               "atan2",
                               "round",
                               "get_clamped_angle_diff",
                               "update_lerp",
                               "add_vec2D_polar",
                               "npc_follow_init",
                               "npc_follow_npc",
                               "npc_update_npc_tracking"};
    return std::ranges::find(names, name) != names.end();
}

std::vector<FileId> preludesOf(FileId source) {
    return {checkoutPrelude(), CheckoutReader::absentNamesOf(source)};
}

} // namespace

SharedIndex indexOf(FileId root, const Progress& progress) {
    return c::DefinitionIndex::of(root, {"src"}, progress);
}

void linkWithCheckout(const Project& project, const SharedIndex& index, c::CompileOptions& options) {
    for (const auto source : sourcesOf(project))
        if (!source.isBuiltIn())
            options.preludes[source] = preludesOf(source);
    std::set<std::string, std::less<>> natives;
    for (const auto& [name, native] : options.natives)
        if (!yieldsToCheckout(name))
            natives.insert(name);
    auto checkout = std::make_shared<c::CheckoutOptions>(c::CheckoutOptions{.toleratesOwnErrors = true});
    checkout->prepare = [](FileId source, c::PreprocessOptions& own) { own.prelude = preludesOf(source); };
    checkout->findSources = [index, natives = std::move(natives),
                             root = project.root](std::string_view name) {
        if (const auto ours = ourDefinitions().find(name); ours != ourDefinitions().end())
            return std::vector{ours->second};
        auto sources =
            index && !natives.contains(name) ? index->sourcesDefining(name) : std::vector<FileId>();
        std::erase_if(sources, [&](FileId source) { return !isEngineSource(source, root); });
        return sources;
    };
    options.checkout = std::move(checkout);
}

} // namespace diorama::papermario
