#include "core/base/byte_order.h"
#include "core/base/csv.h"
#include "core/base/text_file.h"
#include "exporters/symbols/symbols.h"
#include "plugins/papermario/export/binary.h"
#include "plugins/papermario/files/contents.h"
#include "plugins/papermario/files/ground.h"
#include "plugins/papermario/files/ranges.h"

#include <algorithm>
#include <set>

namespace diorama::papermario {
namespace {

/// The console has 8 MiB.
constexpr std::uint32_t largestTable = 8 << 20;

/// Reports what keeps a variable's bytes from being known, but for addresses.
void reportGaps(const ScannedFile& file, const c::WrittenVariable& variable, Diagnostics& diagnostics) {
    diagnostics.append(variable.diagnostics);
    auto names = variable.strays;
    for (const auto* leaf : variable.leaves)
        if (leaf->undeclared)
            names.push_back(leaf->undeclared);
    for (const auto* name : names)
        diagnostics.error(name->site,
                          "'{}' is not declared; name the folder of its header with -I, or define it with -D",
                          name->text);
    if (variable.isWhole && variable.type->size() > largestTable)
        diagnostics.error(file.token(variable.nameToken).site, "'{}' is larger than the console's memory",
                          variable.name);
}

class Assembler {
public:
    Assembler(const SymbolAddresses& symbols, std::uint32_t base, Diagnostics& diagnostics)
        : symbols_(symbols), base_(base), diagnostics_(diagnostics) {}

    /// False if there is no room for it.
    bool add(const Part& whole) {
        const auto& variable = *whole.variable;
        if (bytes_.size() + variable.type->alignment() + variable.type->size() > largestTable + 4)
            return false;
        padTo(bytes_, std::max(variable.type->alignment(), 4u));
        if (!places_.emplace(variable.key, bytes_.size()).second)
            diagnostics_.error(variable.span, "'{}' is defined twice", variable.name);
        for (const auto* leaf : variable.leaves)
            if (leaf->target && leaf->type->isScalar())
                pointers_.push_back(
                    {bytes_.size() + leaf->offset, leaf, whole.file->token(leaf->first).site});
        bytes_ += bytesOf(whole);
        return true;
    }

    std::string finish() {
        padTo(bytes_, 4);
        std::set<std::string_view> reported;
        for (const auto& [offset, leaf, site] : pointers_) {
            const auto& target = *leaf->target;
            if (target.text && places_.emplace(target.key, bytes_.size()).second)
                padTo(bytes_ += *target.text, 4);
            const auto own = places_.find(target.key);
            const auto outside = symbols_.find(target.name);
            if (own == places_.end() && outside == symbols_.end()) {
                if (reported.insert(target.name).second)
                    diagnostics_.error(site,
                                       "'{0}' has no address; add '{0} = 0x...;' to the file after --symbols",
                                       target.name);
                continue;
            }
            const std::uint64_t address = own == places_.end() ? outside->second : base_ + own->second;
            if (leaf->type->size() == 4)
                putNumber<std::uint32_t>(bytes_, offset, static_cast<std::uint32_t>(address + leaf->bits),
                                         std::endian::big);
            else
                diagnostics_.error(site, "the address of '{}' needs a member of 32 bits", target.name);
        }
        if (base_ + bytes_.size() > std::uint64_t{1} << 32)
            diagnostics_.error({}, "{} bytes do not fit after the base 0x{:08X}", bytes_.size(), base_);
        return std::move(bytes_);
    }

private:
    struct Pointer {
        std::size_t offset = 0;
        const c::WrittenValue* leaf = nullptr;
        Span site;
    };

    const SymbolAddresses& symbols_;
    std::uint32_t base_;
    Diagnostics& diagnostics_;
    std::string bytes_;
    /// By `c::Symbol::key`.
    std::map<std::string, std::size_t> places_;
    std::vector<Pointer> pointers_;
};

/// Lists the words that only a build of the game can fill in.
void exportTable(const Part& whole, std::vector<Output>& outputs, std::string& blanks) {
    const auto& variable = *whole.variable;
    outputs.push_back({fmt::format("tables/{}.bin", variable.name), bytesOf(whole)});
    for (const auto* leaf : variable.leaves) {
        if (leaf->isKnown && !(leaf->target && leaf->type->isScalar()))
            continue;
        std::string text = leaf->target && leaf->target->text
                               ? fmt::format("\"{}\"", leaf->target->text->c_str())
                           : leaf->target ? std::string(leaf->target->name)
                                          : "";
        for (auto index = leaf->first; !leaf->target && index < leaf->end; ++index)
            text += whole.file->token(index).text;
        if (leaf->target && leaf->bits != 0)
            text += fmt::format("+{}", static_cast<std::int32_t>(leaf->bits));
        blanks += csvLine(std::vector{std::string(variable.name), std::to_string(leaf->offset),
                                      std::to_string(leaf->type->size()), text});
    }
}

} // namespace

std::optional<std::string> assembleProject(const Project& project, const AssembleOptions& options,
                                           const FileReader& files, Diagnostics& diagnostics) {
    const auto symbols = readSymbols(options.symbols, files, diagnostics);
    const auto sources = scanSources(project, files, nullptr);
    if (sources.files.empty())
        diagnostics.error({}, "name a C source to assemble");
    for (const auto& file : sources.files) {
        if (!readTextFile(file->file, files, diagnostics))
            continue;
        diagnostics.append(file->written->structure);
        diagnostics.append(file->written->declarations);
        warnOfUnfitNumbers(*file, diagnostics);
        for (const auto& variable : file->written->variables)
            reportGaps(*file, variable, diagnostics);
    }
    if (diagnostics.hasErrors())
        return std::nullopt;
    Assembler assembler(symbols, options.base, diagnostics);
    for (const auto& file : sources.files)
        for (const auto& variable : file->written->variables)
            if (!assembler.add(file->partOf(variable))) {
                diagnostics.error(variable.span,
                                  "with '{}', the variables are larger than the console's memory",
                                  variable.name);
                return std::nullopt;
            }
    auto bytes = assembler.finish();
    return diagnostics.hasErrors() ? std::nullopt : std::optional(std::move(bytes));
}

std::vector<Output> exportMap(const Level& level, Diagnostics& diagnostics) {
    constexpr std::array tableTypes{"NpcData",         "NpcSettings", "NpcGroupList", "MobileAISettings",
                                    "GuardAISettings", "EvtScript",   "EntityScript", "EntityBlueprint"};
    const auto& sources = contentsOf(level).sources;
    std::vector<Output> outputs;
    std::string blanks = "table,offset,bytes,value\n";
    std::set<std::string> names;
    std::size_t tableBytes = 0;
    for (const auto& file : sources.files) {
        // Shared files of the checkout are where the build already finds them.
        for (const auto& [included, text] : file->texts) {
            auto name = relativePath(included.path(), sources.files.front()->file.folder());
            name = name.starts_with("../") && included == file->file ? std::string(included.name()) : name;
            if (!name.starts_with("../") && names.insert(name).second)
                outputs.push_back({name, *text});
        }
        for (const auto& variable : file->written->variables) {
            if (std::ranges::find(tableTypes, variable.typeName) == tableTypes.end())
                continue;
            if (variable.diagnostics.hasErrors())
                diagnostics.append(variable.diagnostics);
            else if (!variable.strays.empty())
                diagnostics.warning(variable.strays.front()->site,
                                    "{} gets no table, because nothing defines '{}'", variable.name,
                                    variable.strays.front()->text);
            else if ((tableBytes += variable.type->size()) > largestTable)
                diagnostics.error(variable.span, "with '{}', the tables are larger than the console's memory",
                                  variable.name);
            else if (names.emplace(variable.name).second)
                exportTable(file->partOf(variable), outputs, blanks);
        }
    }
    outputs.push_back({"tables/blanks.csv", std::move(blanks)});
    if (!level.project.blocks.empty()) {
        outputs.push_back({"diorama_blocks.obj", blocksAsObj(level.project)});
        diagnostics.warning({level.project.manifest},
                            "the blocks are exported only as diorama_blocks.obj, since a map's collision is "
                            "built from its Star Rod file; import it there as the last collider");
    }
    return outputs;
}

} // namespace diorama::papermario
