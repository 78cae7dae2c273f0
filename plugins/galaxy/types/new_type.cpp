#include "plugins/galaxy/types/new_type.h"

#include "core/c/compiler.h"
#include "core/document/new_type.h"
#include "plugins/galaxy/files/stage.h"

#include <algorithm>

namespace diorama::galaxy {

std::optional<NewType> writeNewType(const Level& level, const Survey& survey, TypeTemplate kind,
                                    std::string_view typed, const FileReader& files,
                                    Diagnostics& diagnostics) {
    const auto name = typeNameFrom(typed, diagnostics);
    if (!name || !isFree(*name, std::array{name->pascal, name->pascal + "Shot", "Nrv" + name->pascal}, level,
                         survey, files, diagnostics))
        return std::nullopt;
    NewType type{.key = name->pascal};
    const auto last = std::find_if(level.scripts.rbegin(), level.scripts.rend(), c::isCppSource);
    const auto file = last != level.scripts.rend()
                          ? *last
                          : addSourceFile(level.project, "Actors", ".cpp", files, type.patches, diagnostics);
    if (!file)
        return std::nullopt;
    const auto text = files.read(file);
    std::string lines;
    for (const auto* header : {"Game/LiveActor/HitSensor.hpp", "Game/LiveActor/LiveActor.hpp",
                               "Game/LiveActor/Nerve.hpp", "Game/Util.hpp"})
        if (!text || text->find(header) == std::string::npos)
            lines += fmt::format("#include \"{}\"\n", header);
    lines += lines.empty() ? "" : "\n";
    lines += fillTemplate("galaxy", fmt::format("{}.cpp", templateName(kind)), *name,
                          {{"slab", std::string(slabName)}});
    type.patches.push_back(appendLines(file, lines, files));
    return type;
}

} // namespace diorama::galaxy
