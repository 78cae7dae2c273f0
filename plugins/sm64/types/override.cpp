// Gives a script the `SET_HITBOX` or the down offset that it lacks.
#include "plugins/sm64/types/override.h"

#include "core/base/text.h"
#include "core/c/preprocess/blank_out.h"
#include "core/c/written/source_text.h"
#include "plugins/sm64/runtime/cylinders.h"
#include "plugins/sm64/runtime/sizes.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr auto none = std::string_view::npos;
constexpr std::string_view plainCommand = "SET_HITBOX";
constexpr std::string_view offsetSuffix = "_WITH_OFFSET";

struct Sizes {
    std::array<float, sizeCount> values = defaultSizes;

    long operator[](Size size) const { return std::lround(values[static_cast<std::size_t>(size)]); }
};

Span pointAt(FileId file, std::size_t offset) {
    return {file, static_cast<std::uint32_t>(offset)};
}

/// Only inserts, so that the same edit may also rewrite the height.
Patches addOffset(Span command, std::string_view text, const Sizes& sizes) {
    const bool namesArguments = text.substr(command.offset, command.length).find("/*") != none;
    return {{pointAt(command.file, command.offset + plainCommand.size()), std::string(offsetSuffix)},
            {pointAt(command.file, command.end() - 1),
             fmt::format(", {}{}", namesArguments ? "/*Downwards offset*/ " : "", sizes[Size::DownOffset])}};
}

/// After `BEGIN`, which must stay first; otherwise before the first command.
Patch addCommand(Span first, std::string_view text, std::string_view code, const Sizes& sizes, bool isBegin) {
    const bool hasOffset = sizes[Size::DownOffset] != 0;
    const auto command =
        fmt::format("{}{}(/*Radius*/ {}, /*Height*/ {}{})", plainCommand, hasOffset ? offsetSuffix : "",
                    sizes[Size::HitboxRadius], sizes[Size::HitboxHeight],
                    hasOffset ? fmt::format(", /*Downwards offset*/ {}", sizes[Size::DownOffset]) : "");
    const auto lineStart = text.rfind('\n', first.offset) + 1;
    const auto indent = text.substr(lineStart, first.offset - lineStart);
    // Blanking takes the line ends out of block comments, so this is outside any.
    const auto lineEnd = code.find_first_of("\r\n", first.end());
    const bool hasOwnLine = trim(indent).empty() && lineEnd != none &&
                            trim(code.substr(first.end(), lineEnd - first.end())) == ",";
    const auto gap = hasOwnLine ? SourceText(first.file, text).lineEndAt(lineEnd) + std::string(indent) : " ";
    if (!isBegin)
        return {pointAt(first.file, first.offset), command + "," + gap};
    return hasOwnLine ? Patch{pointAt(first.file, lineEnd), gap + command + ","}
                      : Patch{pointAt(first.file, first.end()), ", " + command};
}

} // namespace

Patches patchOverride(std::span<const Edit::Override> overrides, const FileReader& files,
                      Diagnostics& diagnostics) {
    std::map<Span, Sizes> byCommand;
    for (const auto& [type, dimension] : overrides) {
        const auto span = dimension.origin.span;
        const auto* name = std::ranges::find(sizeNames, dimension.name);
        const auto text = span.file && !span.file.isBuiltIn() ? files.read(span.file) : nullptr;
        if (name == sizeNames.end() || !text || span.length == 0 || span.end() > text->size())
            diagnostics.error(span, "cannot set {} of {}: no script of the level has a place for it",
                              dimension.name, type);
        else
            byCommand[span].values[name - sizeNames.begin()] = static_cast<float>(dimension.value);
    }
    Patches patches;
    for (const auto& [span, sizes] : byCommand) {
        const auto text = files.read(span.file);
        const auto code = c::blankOutCommentsAndStrings(*text);
        const auto command = std::string_view(code).substr(span.offset, span.length);
        const auto name = trim(command.substr(0, command.find('(')));
        if (name == plainCommand)
            std::ranges::move(addOffset(span, *text, sizes), std::back_inserter(patches));
        else
            patches.push_back(addCommand(span, *text, code, sizes, name == "BEGIN"));
    }
    return patches;
}

} // namespace diorama::sm64
