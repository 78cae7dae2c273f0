#include "core/c/preprocess/unit.h"

#include "core/c/allowance.h"
#include "core/c/preprocess/spellings.h"

namespace diorama::c::pp {
namespace {

constexpr std::size_t initialSlots = 2048;
constexpr std::size_t maxErrors = 100;
constexpr std::size_t maxDiagnostics = 10'000;

} // namespace

std::string spell(std::span<const PpToken> tokens) {
    std::string text;
    for (const auto& token : tokens) {
        if (token.followsSpace && !text.empty())
            text += ' ';
        text += token.text;
    }
    return text;
}

NameTable::NameTable() : slots_(initialSlots) {
    for (const auto& keyword : keywords()) {
        const auto name = intern(keyword.text);
        names_[name].kind = keyword.kind;
    }
}

std::uint32_t NameTable::intern(std::string_view text) {
    if (names_.size() * 2 >= slots_.size())
        grow();
    auto& slot = slotFor(text);
    if (slot == 0) {
        Allowance::spendBytes(3 * sizeof(Name));
        names_.push_back({text});
        slot = size();
    }
    return slot - 1;
}

inline std::uint32_t& NameTable::slotFor(std::string_view text) {
    for (auto at = std::hash<std::string_view>()(text);; ++at) {
        auto& slot = slots_[at & (slots_.size() - 1)];
        if (slot == 0 || names_[slot - 1].text == text)
            return slot;
    }
}

void NameTable::grow() {
    slots_.assign(slots_.size() * 4, 0);
    for (std::uint32_t name = 0; name < size(); ++name)
        slotFor(names_[name].text) = name + 1;
}

void Unit::abandon(Span span, std::string_view reason) {
    diagnostics.error(span, "{}", reason);
    throw Abandoned();
}

void Unit::limitDiagnostics(Span span) {
    if (diagnostics.errorCount() >= maxErrors)
        abandon(span, "too many errors; stopping here");
    if (diagnostics.all().size() >= maxDiagnostics)
        abandon(span, "too many warnings; stopping here");
}

} // namespace diorama::c::pp
