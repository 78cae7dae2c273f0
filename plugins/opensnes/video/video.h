// What the runtime needs of the SDK's video, sound and helper calls.
#pragma once

#include "core/c/compiler.h"
#include "core/c/vm/memory.h"
#include "core/level/shape.h"

namespace diorama::opensnes {

struct World;

/// Part of a world, so plain data.
struct Video {};

/// Adds natives, library sources, fixed symbols and hints. Natives that are there already stay.
void addVideoCalls(c::CompileOptions& options);

/// Called inside `WaitForVBlank`, just before the frame ends.
void verticalBlank(World& world, c::Memory& memory);

/// Turns what a world drew into images. A runtime has one, which several threads may use.
class SpriteReader {
public:
    /// What the last frame drew, in level coordinates; with a slot, only what that object's callbacks drew.
    std::vector<Sprite> sprites(const World& world, const c::MemoryView& memory,
                                std::optional<std::uint16_t> slot = {}) const;
};

/// The graphics file `absent`, as the game's build would make it. Adds each file that it looks at to `read`.
std::optional<std::string> buildGraphics(FileId absent, const FileReader& files, std::vector<FileId>& read);

} // namespace diorama::opensnes
