#pragma once

#include "core/c/program.h"
#include "core/engine.h"

namespace diorama::galaxy {

class ActorSources;
class Game;
struct Creator;

/// What does not depend on the stage.
struct Code {
    /// Null after an error.
    std::shared_ptr<const c::Program> program;
    std::shared_ptr<const ActorSources> actors;
    /// The text that the program's spans refer to.
    std::map<FileId, Bytes> sources;
};

std::vector<Button> buttons();
/// `actors` is null outside a checkout.
Code compileCode(const Project& project, const std::vector<FileId>& sources,
                 const std::shared_ptr<ActorSources>& actors, std::span<const Creator* const> wanted,
                 const FileReader& files, const LoadOptions& options, Diagnostics& diagnostics);
/// Null after an error. It is not known yet to start.
std::shared_ptr<const Game> makeGame(const Level& level, const Code& code, const FileReader& files,
                                     const LoadOptions& options, Diagnostics& diagnostics);
/// Its survey ends with `completeTypes` (types/stage_types.h), and it reports the names that have no class.
std::shared_ptr<const Runtime> loadRuntime(const Level& level, const FileReader& files,
                                           const LoadOptions& options, Diagnostics& diagnostics);

} // namespace diorama::galaxy
