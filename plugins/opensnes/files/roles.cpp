#include "plugins/opensnes/files/roles.h"

#include "core/base/text.h"
#include "exporters/wla/included_data.h"

namespace diorama::opensnes {

Role roleOf(FileId file, const FileReader& files) {
    static constexpr std::pair<std::string_view, Role> byExtension[] = {
        {".tmj", Role::TiledMap}, {".tmx", Role::TiledMap},   {".map", Role::TileNumbers},
        {".m16", Role::Cells},    {".b16", Role::Attributes}, {".t16", Role::Definitions},
        {".o16", Role::Objects},  {".c", Role::Script},       {".asm", Role::Assembly},
        {".png", Role::Picture},  {".h", Role::Linked},       {".tsx", Role::Linked},
        {".tsj", Role::Linked},   {".tx", Role::Linked},      {".tj", Role::Linked},
        {".mk", Role::Makefile},
    };
    const auto extension = file.extension();
    for (const auto& [known, role] : byExtension)
        if (extension == known)
            return role;
    if (extension == ".json") {
        const auto text = files.read(file);
        return text && text->find("\"layers\"") != std::string::npos ? Role::TiledMap : Role::Linked;
    }
    const auto name = toLower(file.name());
    return name == "makefile" || name == "gnumakefile" ? Role::Makefile : Role::Unknown;
}

std::vector<FileId> withRole(std::span<const FileId> candidates, Role role, const FileReader& files) {
    std::vector<FileId> found;
    for (const auto file : candidates)
        if (roleOf(file, files) == role)
            found.push_back(file);
    return found;
}

FileId firstWithRole(std::span<const FileId> candidates, Role role, const FileReader& files) {
    const auto found = withRole(candidates, role, files);
    return found.empty() ? FileId() : found.front();
}

FileId siblingOf(FileId file, std::string_view extension, const FileReader& files) {
    return files.find(file.folder(), stemOf(file).append(extension));
}

std::vector<FileId> includedBy(std::span<const FileId> candidates, const FileReader& files) {
    std::vector<FileId> included;
    Diagnostics ignored;
    for (const auto assembly : withRole(candidates, Role::Assembly, files))
        for (const auto& line : wla::readIncludedData(assembly, files, ignored))
            if (line.kind == wla::DataLine::Kind::Include)
                included.push_back(line.file);
    return included;
}

} // namespace diorama::opensnes
