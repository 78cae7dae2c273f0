#pragma once

#include "core/c/compiler.h"
#include "core/engine.h"

namespace diorama::opensnes {

/// The files that a project's assembly sources put into the ROM, and where each begins and ends.
class RomData {
public:
    struct Sources {
        const FileReader& files;
        /// These stand in for any included file of the same name.
        const std::vector<Output>& liveTables;
        /// Whether to make graphics that the game's build has not made yet.
        bool buildsGraphics = false;
    };

    /// Empty if the file has no labels.
    std::optional<c::HostData> add(FileId assembly, const Sources& sources, Diagnostics& diagnostics);

    /// To the end of the included file or the C variable that `address` lies in.
    std::optional<std::uint32_t> bytesFrom(const c::Program& program, c::Address address) const;
    /// Whether the open level's object table starts here.
    bool isLevelTable(const c::Program& program, c::Address address) const;
    /// Every file that was read, or looked for.
    const std::vector<FileId>& files() const { return files_; }

private:
    struct Include {
        /// Of the first label of its assembly file, which is how the program knows the block.
        Span block;
        std::uint32_t offset = 0;
        std::uint32_t size = 0;
        bool isLevelTable = false;
    };

    const Include* includeAt(const c::Global& block, c::Address address) const;
    std::string readInclude(FileId file, Span namedAt, const Sources& sources, Diagnostics& diagnostics);

    std::vector<Include> includes_;
    std::vector<FileId> files_;
};

} // namespace diorama::opensnes
