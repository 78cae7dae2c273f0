// What the runtime needs of the SDK's video, sound and helper calls.
#pragma once

#include "core/c/compiler.h"
#include "core/c/vm/memory.h"
#include "core/level/shape.h"
#include "plugins/opensnes/video/state.h"

#include <mutex>
#include <unordered_map>

namespace diorama::opensnes {

struct World;

/// Adds natives, library sources, host data, fixed symbols and hints. `WaitForVBlank` must be there already.
void addVideoCalls(c::CompileOptions& options);

/// Called inside `WaitForVBlank`, just before the frame ends.
void verticalBlank(World& world, c::Memory& memory);

/// Turns what a world drew into images. A runtime has one, which several threads may use.
class SpriteReader {
public:
    /// What the last frame drew, in level coordinates; with a slot, only what that object's callbacks drew.
    /// The whole frame has the tiles that are in VRAM, late or wrong as on the console; one object has those
    /// that it asked for.
    std::vector<Sprite> sprites(const World& world, const c::MemoryView& memory,
                                std::optional<std::uint16_t> slot = {}) const;

private:
    SharedImage imageOf(const std::string& pattern, int width) const;

    mutable std::mutex mutex_;
    mutable std::unordered_map<std::string, SharedImage> images_;
};

/// Stands for graphics that cannot be made, and draws nothing. An empty file would show the next one's.
constexpr std::string_view noGraphics = "(not built)";

/// The `.pic` or `.pal` file `absent`, as the game's build would make it, or else `noGraphics`.
/// Nothing for any other kind of file. Adds each file that it looks at to `read`.
std::optional<std::string> buildGraphics(FileId absent, const FileReader& files, std::vector<FileId>& read);

} // namespace diorama::opensnes
