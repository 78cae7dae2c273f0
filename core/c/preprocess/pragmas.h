#pragma once

#include "core/c/preprocess/source_file.h"

#include <map>

namespace diorama::c::pp {

/// `once`, `pack`, `push_macro` and `pop_macro`. Other pragmas do nothing.
class Pragmas {
public:
    explicit Pragmas(Unit& unit) : unit_(unit) {}

    /// `tokens` follow the word `pragma`. Gives a `Tok::PragmaPack` if there is one for the parser.
    std::optional<PpToken> run(std::span<const PpToken> tokens, Span site, SourceFile& file);

private:
    struct SavedPack {
        std::string_view label;
        std::uint32_t alignment;
    };

    bool pack(std::span<const PpToken> operands);
    bool popPack(std::string_view label);
    bool saveOrRestoreMacro(std::span<const PpToken> operands, bool saves);

    Unit& unit_;
    std::uint32_t alignment_ = 0;
    std::vector<SavedPack> savedPacks_;
    std::map<std::uint32_t, std::vector<Macro*>> savedMacros_;
};

} // namespace diorama::c::pp
