#include "plugins/papermario/export/regions.h"

#include "core/base/byte_order.h"
#include "plugins/papermario/files/contents.h"
#include "plugins/papermario/runtime/constants.h"

#include <algorithm>
#include <cmath>

namespace diorama::papermario {
namespace {

// clang-format off
/// From opcode 1.
constexpr std::array<Command, 94> evtCommands{{
    {"End", 0}, {"Return", 0}, {"Label", 1}, {"Goto", 1}, {"Loop", 1}, {"EndLoop", 0}, {"BreakLoop", 0},
    {"Wait", 1}, {"WaitSecs", 1}, {"IfEq", 2}, {"IfNe", 2}, {"IfLt", 2}, {"IfGt", 2}, {"IfLe", 2},
    {"IfGe", 2}, {"IfFlag", 2}, {"IfNotFlag", 2}, {"Else", 0}, {"EndIf", 0}, {"Switch", 1},
    {"SwitchConst", 1}, {"CaseEq", 1}, {"CaseNe", 1}, {"CaseLt", 1}, {"CaseGt", 1}, {"CaseLe", 1},
    {"CaseGe", 1}, {"CaseDefault", 0}, {"CaseOrEq", 1}, {"CaseAndEq", 1}, {"CaseFlag", 1},
    {"EndCaseGroup", 0}, {"CaseRange", 2}, {"BreakSwitch", 0}, {"EndSwitch", 0}, {"Set", 2},
    {"SetConst", 2}, {"SetF", 2}, {"Add", 2}, {"Sub", 2}, {"Mul", 2}, {"Div", 2}, {"Mod", 2}, {"AddF", 2},
    {"SubF", 2}, {"MulF", 2}, {"DivF", 2}, {"UseBuf", 1}, {"BufRead1", 1}, {"BufRead2", 2}, {"BufRead3", 3},
    {"BufRead4", 4}, {"BufPeek", 2}, {"UseFBuf", 1}, {"FBufRead1", 1}, {"FBufRead2", 2}, {"FBufRead3", 3},
    {"FBufRead4", 4}, {"FBufPeek", 2}, {"UseArray", 1}, {"", 1}, {"MallocArray", 2}, {"BitwiseAnd", 2},
    {"BitwiseAndConst", 2}, {"BitwiseOr", 2}, {"BitwiseOrConst", 2}, {"Call", -1}, {"Exec", 1},
    {"ExecGetTID", 2}, {"ExecWait", 1}, {"BindTrigger", 5}, {"Unbind", 0}, {"KillThread", 1}, {"Jump", 1},
    {"SetPriority", 1}, {"SetTimescale", 1}, {"SetGroup", 1}, {"BindPadlock", 6}, {"SuspendGroup", 1},
    {"ResumeGroup", 1}, {"SuspendOthers", 1}, {"ResumeOthers", 1}, {"SuspendThread", 1},
    {"ResumeThread", 1}, {"IsThreadRunning", 2}, {"Thread", 0}, {"EndThread", 0}, {"ChildThread", 0},
    {"EndChildThread", 0}, {"EVT_DEBUG_LOG", 1}, {"DebugPrintVar", 1}, {"", 1}, {"", -1}, {"", -1},
}};
constexpr std::array<Command, 10> entityCommands{{
    {"es_End", 0}, {"es_Jump", 1}, {"es_Call", 1}, {"es_SetCallback", 2}, {"es_Goto", 1}, {"es_Label", 1},
    {"es_RestartBoundScript", 0}, {"es_SetFlags", 1}, {"es_ClearFlags", 1}, {"es_PlaySound", 1},
}};
// clang-format on

/// C can write no other float as a constant.
bool hasOnlyFiniteFloats(const Image32& image, std::uint32_t offset, const c::Type& type) {
    if (type.isFloating())
        return std::isfinite(std::bit_cast<float>(image.word(offset)));
    return !type.record || std::ranges::all_of(type.record->members, [&](const c::Member& member) {
        return hasOnlyFiniteFloats(image, offset + member.offset, *member.type);
    });
}

/// The game has room for 24 groups.
constexpr std::uint32_t longestList = 64;

class Finder {
public:
    Finder(const Image32& image, const std::map<std::uint32_t, std::string>& names)
        : image_(image), names_(names), size_(static_cast<std::uint32_t>(image.bytes.size())),
          evtEnds_(size_ / 4), entityEnds_(size_ / 4) {
        for (auto at = size_; at > 0;) {
            at -= 4;
            evtEnds_[at / 4] = evtEndFrom(at);
            entityEnds_[at / 4] = entityEndFrom(at);
        }
    }

    std::map<std::uint32_t, Region> find() {
        for (std::uint32_t at = 0; at < size_; at += 4)
            findGroups(at);
        for (std::uint32_t at = 0; at < size_; at += 4)
            findByName(at);
        for (std::uint32_t at = 0; at < size_; at += 4)
            findBlueprint(at);
        // What something points to is a likelier start than a word that only looks like an opcode.
        for (std::uint32_t at = 0; at < size_; at += 4)
            if (const auto target = image_.offsetOf(image_.word(at)))
                findScript(*target);
        for (std::uint32_t at = 0; at < size_; at += 4)
            findScript(at);
        fillGaps();
        return std::move(regions_);
    }

private:
    bool isFree(std::uint32_t offset, std::uint32_t size) const {
        const auto next = regions_.lower_bound(offset);
        return size != 0 && size <= size_ - offset &&
               (next == regions_.end() || next->first >= offset + size) &&
               (next == regions_.begin() || std::prev(next)->first + std::prev(next)->second.size <= offset);
    }

    bool claim(std::uint32_t offset, std::uint32_t size, std::string_view typeName) {
        if (!isFree(offset, size))
            return false;
        const auto named = names_.find(image_.base + offset);
        regions_[offset] = {
            size, typeName,
            named != names_.end()
                ? named->second
                : fmt::format("{}_{:08X}", typeName.empty() ? "D" : typeName, image_.base + offset)};
        return true;
    }

    bool claimRecords(std::uint32_t address, std::string_view typeName, std::uint32_t count = 1) {
        const auto offset = image_.offsetOf(address);
        const auto& type = gameType(typeName);
        for (std::uint32_t index = 0; offset && index < count; ++index)
            if (!hasOnlyFiniteFloats(image_, *offset + index * type.size(), type))
                return false;
        return offset && claim(*offset, count * type.size(), typeName);
    }

    void findGroups(std::uint32_t start) {
        const auto recordSize = gameType("NpcData").size();
        const auto isGroup = [&](std::uint32_t at) {
            const auto records = image_.offsetOf(image_.word(at + 4));
            return records && image_.word(at) - 1 < 64 && *records + image_.word(at) * recordSize <= start;
        };
        auto end = start;
        while (end - start < 12 * longestList && isGroup(end))
            end += 12;
        if (end == start || (image_.word(end) | image_.word(end + 4) | image_.word(end + 8)) != 0 ||
            !claim(start, end + 12 - start, "NpcGroupList"))
            return;
        for (auto at = start; at < end; at += 12) {
            claimRecords(image_.word(at + 4), "NpcData", image_.word(at));
            for (std::uint32_t index = 0; index < image_.word(at); ++index)
                claimRecords(image_.word(image_.word(at + 4) - image_.base + index * recordSize + 4),
                             "NpcSettings");
        }
    }

    void findByName(std::uint32_t at) {
        const auto named = names_.find(image_.base + at);
        for (const auto* typeName : {"NpcSettings", "NpcData"})
            if (named != names_.end() && named->second.find(typeName) != std::string::npos)
                claimRecords(named->first, typeName);
    }

    /// Where the script that goes on at `at` ends; 0 if it does not. Those of later words are known.
    std::uint32_t entityEndFrom(std::uint32_t at) const {
        const auto* command = entityCommand(image_.word(at));
        if (!command || image_.word(at) == 0)
            return command ? at + 4 : 0;
        const auto next = at + 4 + 4 * static_cast<std::uint32_t>(command->argumentCount);
        return next < size_ ? entityEnds_[next / 4] : 0;
    }

    /// 0 if the words are no entity script.
    std::uint32_t entityScriptSize(std::uint32_t start) const {
        return entityEnds_[start / 4] > start + 4 ? entityEnds_[start / 4] - start : 0;
    }

    /// With those that it jumps to.
    void findEntityScript(std::uint32_t address) {
        for (std::vector waiting{address}; !waiting.empty();) {
            const auto start = image_.offsetOf(waiting.back());
            waiting.pop_back();
            if (!start || !claim(*start, entityScriptSize(*start), "EntityScript"))
                continue;
            for (auto at = *start; image_.word(at) != 0;
                 at += 4 + 4 * static_cast<std::uint32_t>(entityCommand(image_.word(at))->argumentCount))
                if (image_.word(at) == 1)
                    waiting.push_back(image_.word(at + 4));
        }
    }

    /// Its size and type end it, and its three functions and its script are addresses or null.
    void findBlueprint(std::uint32_t at) {
        const auto script = image_.offsetOf(image_.word(at + 0x10));
        const auto isCode = [&](std::uint32_t offset) {
            return image_.word(at + offset) == 0 || image_.word(at + offset) >> 24 == 0x80;
        };
        const auto type = image_.word(at + 0x20) >> 24;
        if (script && *script < at && entityScriptSize(*script) != 0 && evtScriptSize(*script) == 0 &&
            isCode(0xC) && isCode(0x14) && type > 0 && type < 0x50 &&
            claimRecords(image_.base + at, "EntityBlueprint"))
            findEntityScript(image_.word(at + 0x10));
    }

    /// As `entityEndFrom`.
    std::uint32_t evtEndFrom(std::uint32_t at) const {
        const auto* command = evtCommand(image_.word(at));
        const auto count = image_.word(at + 4);
        if (!command || at + 8 > size_ ||
            (command->argumentCount < 0 ? count == 0 || count > 20
                                        : count != static_cast<std::uint32_t>(command->argumentCount)))
            return 0;
        const auto next = at + 8 + 4 * count;
        return image_.word(at) == static_cast<std::uint32_t>(Op::End) ? next
               : next < size_                                         ? evtEnds_[next / 4]
                                                                      : 0;
    }

    /// 0 if the words are no EVT script.
    std::uint32_t evtScriptSize(std::uint32_t start) const {
        return evtEnds_[start / 4] > start + 8 ? evtEnds_[start / 4] - start : 0;
    }

    void findScript(std::uint32_t start) {
        const auto size = isFree(start, 4) ? evtScriptSize(start) : 0;
        if (!claim(start, size, "EvtScript"))
            return;
        for (auto at = start; at < start + size; at += 8 + 4 * image_.word(at + 4)) {
            const auto callee = names_.find(image_.word(at + 8));
            if (image_.word(at) != static_cast<std::uint32_t>(Op::Call) || image_.word(at + 4) < 2 ||
                callee == names_.end())
                continue;
            if (callee->second.ends_with("AI_Main"))
                claimRecords(image_.word(at + 12), callee->second.ends_with("GuardAI_Main")
                                                       ? "GuardAISettings"
                                                       : "MobileAISettings");
        }
    }

    /// A run of plain words ends where anything points.
    void fillGaps() {
        std::vector<bool> starts(size_ / 4 + 1);
        for (std::uint32_t at = 0; at < size_; at += 4) {
            starts[at / 4] = starts[at / 4] || names_.contains(image_.base + at);
            if (const auto target = image_.offsetOf(image_.word(at)))
                starts[*target / 4] = true;
        }
        for (std::uint32_t at = 0; at < size_; at += regions_.at(at).size) {
            auto end = at + 4;
            while (end < size_ && !starts[end / 4] && !regions_.contains(end))
                end += 4;
            claim(at, end - at, "");
        }
    }

    const Image32& image_;
    const std::map<std::uint32_t, std::string>& names_;
    std::uint32_t size_;
    /// For each word.
    std::vector<std::uint32_t> evtEnds_, entityEnds_;
    std::map<std::uint32_t, Region> regions_;
};

} // namespace

const Command* evtCommand(std::uint32_t opcode) {
    return opcode - 1 < evtCommands.size() ? &evtCommands[opcode - 1] : nullptr;
}

const Command* entityCommand(std::uint32_t opcode) {
    return opcode < entityCommands.size() ? &entityCommands[opcode] : nullptr;
}

const c::Type& gameType(std::string_view name) {
    const auto& types = stockEntities().files.front()->written->unit.namedTypes;
    return *std::ranges::find_if(types, [&](const auto& entry) { return entry.first == name; })->second;
}

std::uint32_t Image32::word(std::uint32_t offset) const {
    return offset + std::size_t{4} <= bytes.size()
               ? diorama::numberAt<std::uint32_t>(bytes, offset, std::endian::big)
               : 0;
}

std::optional<std::uint32_t> Image32::offsetOf(std::uint32_t address) const {
    const auto offset = address - base;
    return address != 0 && offset < bytes.size() && offset % 4 == 0 ? std::optional(offset) : std::nullopt;
}

std::map<std::uint32_t, Region> findRegions(const Image32& image,
                                            const std::map<std::uint32_t, std::string>& names) {
    return Finder(image, names).find();
}

} // namespace diorama::papermario
