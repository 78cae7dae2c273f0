#include "plugins/opensnes/files/generated.h"

#include "core/base/folders.h"
#include "core/base/text.h"
#include "exporters/wla/lines.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

constexpr std::string_view headerEnding = ".inc", dataEnding = "_data.as";

struct Part {
    std::string_view label, extension, type;
};
constexpr Part parts[] = {{"til", "pic", "char"}, {"map", "map", "short"}, {"pal", "pal", "char"}};

bool isName(std::string_view text) {
    return !text.empty() && wla::nameLength(text) == text.size() && (text[0] < '0' || text[0] > '9');
}

std::string pictureText(std::string_view folder, std::string_view stem, bool isHeader) {
    std::string text = isHeader ? "#include <snes.h>\n" : "";
    for (const auto& [label, extension, type] : parts)
        text += isHeader ? fmt::format("extern unsigned {2} {0}_{1}, {0}_{1}end;\n", stem, label, type)
                         : fmt::format("{0}_{1}: .incbin \"{2}/{0}.{3}\"\n{0}_{1}end:\n", stem, label, folder,
                                       extension);
    return text;
}

} // namespace

FileId pictureNamed(std::string_view folder, std::string_view stem, const FileReader& files) {
    const auto png = files.find(folder, fmt::format("{}.png", stem));
    const auto bmp = files.find(folder, fmt::format("{}.bmp", stem));
    return !files.read(png) && files.read(bmp) ? bmp : png;
}

std::string WithGeneratedFiles::soundBankHeader() const {
    std::string text = makefile_.sdk == Sdk::OpenSnes ? "#define SOUNDBANK_BANK 1\n" : "";
    for (std::size_t index = 0; index < makefile_.soundModules.size(); ++index) {
        const auto file = FileId(makefile_.soundModules[index]).name();
        auto name = "MOD_" + toUpper(file.substr(0, file.find('.')));
        std::ranges::replace_if(
            name, [](const char& letter) { return wla::nameLength({&letter, 1}) == 0; }, '_');
        text += fmt::format("#define {} {}\n", name, index);
    }
    return text;
}

Bytes WithGeneratedFiles::read(FileId file) const {
    if (auto bytes = below().read(file); bytes || file.isBuiltIn())
        return bytes;
    if (file == makefile_.soundBankHeader)
        return std::make_shared<const std::string>(soundBankHeader());
    const auto name = file.name();
    for (const auto ending : {headerEnding, dataEnding})
        if (const auto stem = name.substr(0, name.size() - std::min(ending.size(), name.size()));
            name.ends_with(ending) && isName(stem) &&
            below().read(pictureNamed(file.folder(), stem, below())))
            return std::make_shared<const std::string>(
                pictureText(file.folder(), stem, ending == headerEnding));
    return nullptr;
}

} // namespace diorama::opensnes
