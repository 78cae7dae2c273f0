// What every engine's `newType` needs: a legal name, a template's text, and a place in the files.
#pragma once

#include "core/engine.h"

namespace diorama {

/// What a person typed, in the forms that sources use: "BigBat", "bigBat", "big_bat", "BIG_BAT", "Big bat".
struct TypeName {
    std::string pascal, camel, snake, upper, title;
};

/// Only ASCII letters and digits are kept. Nothing, with an error, if that leaves no legal name.
std::optional<TypeName> typeNameFrom(std::string_view typed, Diagnostics& diagnostics);

/// False, with an error, if a type has this name, or if the level's C or the engine's uses one of
/// `identifiers`.
bool isFree(const TypeName& name, std::span<const std::string> identifiers, const Level& level,
            const Survey& survey, const FileReader& files, Diagnostics& diagnostics);

/// "walker", "pickup", "platform" or "spawner".
std::string_view templateName(TypeTemplate kind);

using Blanks = std::map<std::string, std::string>;

/// A file of `resources/ENGINE/templates/`, with @Name@, @name@, @snake@, @NAME@, @Title@ and each @key@ of
/// `others` filled in.
std::string fillTemplate(std::string_view engine, std::string_view file, const TypeName& name,
                         Blanks others = {});

/// Adds lines after a blank one at the end of a file, with its own line ends. It need not exist.
Patch appendLines(FileId file, std::string_view lines, const FileReader& files);

/// A file that does not exist yet, beside the manifest, with the patch that lists it there. No file, with an
/// error, if the level has no manifest.
FileId addSourceFile(const Project& project, std::string_view stem, std::string_view extension,
                     const FileReader& files, Patches& patches, Diagnostics& diagnostics);

} // namespace diorama
