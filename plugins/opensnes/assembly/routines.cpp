// The preview lays out memory in its own way. A label's address is the preview's, and what exists only on the
// console has a bank to itself.
#include "plugins/opensnes/assembly/routines.h"

#include "core/c/syntax/type.h"
#include "plugins/opensnes/assembly/processor.h"
#include "plugins/opensnes/runtime/world.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

using Byte = std::uint8_t;
using c::Address;

enum Bank : Byte { Tables = 0x7B, Functions = 0x7C, SdkVariables = 0x7D, WorkRam = 0x7E };

/// The direct page and the stack, which every bank of RAM begins with.
constexpr Address lowRamBytes = 0x2000;
/// The assembly's variables. Both banks of work RAM show this one.
constexpr Address variableBank = 0x10000;
constexpr Address firstVariable = variableBank + lowRamBytes;
constexpr Address endOfVariables = 2 * variableBank;

constexpr Address workRamPort = 0x2180, startDma = 0x420B, firstDmaChannel = 0x4300;

/// The SDK's private variables that games' own routines use. Each has `sdkVariableRoom` bytes of its bank.
enum class SdkVariable : Byte {
    Inits,
    Updates,
    Refreshes,
    Attributes,
    RowOffsets,
    RowBytes,
    Width,
    Height,
    Cells,
    CellsBank,
    ScreenOnly
};
constexpr Address sdkVariableRoom = 0x1000;
constexpr std::pair<std::string_view, SdkVariable> sdkVariables[] = {
    {"objfctinit", SdkVariable::Inits},
    {"objfctupd", SdkVariable::Updates},
    {"objfctref", SdkVariable::Refreshes},
    {"metatilesprop", SdkVariable::Attributes},
    {"mapadrrowlut", SdkVariable::RowOffsets},
    {"maprowsize", SdkVariable::RowBytes},
    {"mapwidth", SdkVariable::Width},
    {"mapheight", SdkVariable::Height},
    {"maptile_L1d", SdkVariable::Cells},
    {"maptile_L1b", SdkVariable::CellsBank},
    {"metatiles.topleft", SdkVariable::ScreenOnly},
    {"dispxofs_L1", SdkVariable::ScreenOnly},
    {"dispyofs_L1", SdkVariable::ScreenOnly},
};

/// The C compilers' own registers in the direct page, two words each.
constexpr std::array<std::string_view, 10> pseudoRegisters{"r0", "r1", "r2",  "r3", "r4",
                                                           "r5", "r9", "r10", "f2", "f3"};

struct Assembly {
    wla::Listing listing;
    /// By statement, its file and line.
    std::vector<std::string> places;
    std::map<std::string, Address, std::less<>> fixedSymbols;
};

Address onConsole(Address address) {
    return address >= c::Program::firstFunctionAddress ? Functions << 16 | (address & 0xFFFF) : address;
}

class Console : public Bus {
public:
    Console(const Assembly& assembly, c::Call& call)
        : assembly_(assembly), call_(call), host_(call.host<Host>()) {}

    const std::string& place() const { return assembly_.places[statement_]; }
    std::uint32_t firstPseudoRegister() const {
        return lowRam_[0] | lowRam_[1] << 8 | lowRam_[2] << 16 | std::uint32_t{lowRam_[3]} << 24;
    }

    void beginStatement(std::size_t index) override {
        constexpr std::size_t bytesPerStep = 256;
        statement_ = index;
        call_.chargeForBytes(bytesPerStep);
    }

    std::optional<wla::Number> find(std::string_view name) override {
        const auto& listing = assembly_.listing;
        if (const auto found = listing.constants.find(name); found != listing.constants.end())
            return wla::Number{found->second};
        if (constexpr std::string_view prefix = "tcc__"; name.starts_with(prefix)) {
            const bool isHigh = name.ends_with('h');
            const auto* found = std::ranges::find(
                pseudoRegisters, name.substr(prefix.size(), name.size() - prefix.size() - isHigh));
            if (found != pseudoRegisters.end())
                return wla::Number{static_cast<Address>(found - pseudoRegisters.begin()) * 4 + isHigh * 2};
        }
        const auto address = addressOf(name);
        return address ? std::optional(wla::Number{*address, true}) : std::nullopt;
    }

    Byte read(Address address) override {
        const auto offset = address & 0xFFFF;
        if (isLowRam(address))
            return lowRam_[offset];
        if (address >> 16 == SdkVariables)
            return static_cast<Byte>(sdkWord(offset) >> offset % 2 * 8);
        if (address >> 16 == Tables && offset < assembly_.listing.tableBytes.size())
            return static_cast<Byte>(assembly_.listing.tableBytes[offset]);
        if (address >= firstAddress && address < firstDmaChannel)
            call_.fail("the preview cannot know the value of hardware register ${:04X}", address);
        return call_.memory().read<Byte>(inPreview(address));
    }

    void write(Address address, Byte byte) override {
        if (isLowRam(address))
            lowRam_[address & 0xFFFF] = byte;
        else if (address >> 16 == SdkVariables)
            writeCallback(address & 0xFFFF, byte);
        else if (address == startDma)
            copyToWorkRam(byte);
        else if (address == workRamPort)
            writeThroughPort(byte);
        else
            call_.memory().write(inPreview(address), byte);
    }

private:
    static bool isWorkRam(Address address) { return address >> 17 == WorkRam >> 1; }
    static bool isLowRam(Address address) {
        return (address & 0xFFFF) < lowRamBytes && (address >> 16 == 0 || isWorkRam(address));
    }

    Address inPreview(Address address) const {
        if (!isWorkRam(address))
            return address;
        const auto variable = variableBank + (address & 0xFFFF);
        if (variable - firstVariable >= assembly_.listing.variableBytes)
            call_.fail("the preview keeps nothing at ${:06X}; name the variable instead", address);
        return variable;
    }

    std::optional<Address> addressOf(std::string_view name) const {
        if (const auto found = assembly_.fixedSymbols.find(name); found != assembly_.fixedSymbols.end())
            return found->second;
        if (const auto found = assembly_.listing.tables.find(name); found != assembly_.listing.tables.end()) {
            if (found->second > 0xFFFF)
                call_.fail("'{}' lies beyond the first 64 KB of tables, which is all that the preview holds",
                           name);
            return Tables << 16 | found->second;
        }
        for (const auto& [known, variable] : sdkVariables)
            if (name == known)
                return SdkVariables << 16 | static_cast<Address>(variable) * sdkVariableRoom;
        if (const auto function = host_.program.findFunction(name))
            return onConsole(c::Program::addressOf(*function));
        const auto* global = host_.program.findGlobal(name);
        return global ? std::optional(global->address) : std::nullopt;
    }

    /// Null if the offset is in none of the three tables of callbacks.
    Address* callbackAt(Address offset) const {
        const auto type = offset % sdkVariableRoom / sizeof(Address);
        const auto table = static_cast<SdkVariable>(offset / sdkVariableRoom);
        if (table > SdkVariable::Refreshes || type >= typeCount)
            return nullptr;
        auto& callbacks = host_.world.types[type];
        return table == SdkVariable::Inits     ? &callbacks.init
               : table == SdkVariable::Updates ? &callbacks.update
                                               : &callbacks.refresh;
    }

    Address sdkWord(Address offset) const {
        if (const auto* callback = callbackAt(offset))
            return onConsole(*callback) >> (offset & 2) * 8;
        const auto& map = host_.world.map;
        const auto index = offset % sdkVariableRoom / sizeof(Word);
        const Address rowBytes = map.width / tileSize * sizeof(Word);
        switch (static_cast<SdkVariable>(offset / sdkVariableRoom)) {
        case SdkVariable::Attributes: return map.attributes[index % map.attributes.size()];
        case SdkVariable::RowOffsets: return static_cast<Address>(index * rowBytes);
        case SdkVariable::RowBytes: return rowBytes;
        case SdkVariable::Width: return map.width;
        case SdkVariable::Height: return map.height;
        case SdkVariable::Cells: return map.cells;
        case SdkVariable::CellsBank: return map.cells >> 16;
        default: return 0;
        }
    }

    void writeCallback(Address offset, Byte byte) {
        auto* callback = callbackAt(offset);
        if (!callback)
            call_.fail(
                "of the SDK's private variables, the preview lets assembly write only the callbacks of "
                "types 0 to {}",
                typeCount - 1);
        host_.world.types[offset % sdkVariableRoom / sizeof(Address)].registered = true;
        if (const auto shift = offset % 4 * 8; shift < 16)
            *callback = (*callback & ~(0xFFU << shift)) | Address{byte} << shift;
        else if (shift == 16)
            *callback = (*callback & 0xFFFF) | (byte == Functions ? c::Program::firstFunctionAddress : 0);
    }

    void writeThroughPort(Byte byte) {
        const auto offset = call_.memory().peek<Word>(workRamPort + 1);
        write(WorkRam << 16 | offset, byte);
        call_.memory().write(workRamPort + 1, word(offset + 1));
    }

    /// A transfer to any other port is for the screen.
    void copyToWorkRam(Byte channels) {
        constexpr Byte fixedSource = 0x08;
        const auto& memory = call_.memory();
        for (Address channel = 0; channel < 8; ++channel) {
            const auto registers = firstDmaChannel + channel * 16;
            if ((channels >> channel & 1) == 0 || memory.peek<Byte>(registers + 1) != (workRamPort & 0xFF))
                continue;
            const Address step = (memory.peek<Byte>(registers) & fixedSource) != 0 ? 0 : 1;
            const auto from = memory.peek<Address>(registers + 2) & 0xFFFFFF;
            const auto count = memory.peek<Word>(registers + 5);
            call_.chargeForBytes(count);
            for (Address at = 0; at < count; ++at)
                writeThroughPort(read(from + at * step));
        }
    }

    const Assembly& assembly_;
    c::Call& call_;
    const Host& host_;
    std::size_t statement_ = 0;
    std::array<Byte, lowRamBytes> lowRam_{};
};

/// OpenSNES's compiler pushes the first argument first, and no single bytes. PVSnesLib's pushes it last.
std::string stackedArguments(c::Call& call, const c::Type& function, Sdk sdk) {
    std::string bytes;
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        const auto& type = *function.parameters[index];
        if (type.isAggregate() || type.size() > sizeof(Address))
            call.fail("the preview can pass only numbers and pointers to assembly");
        const auto written = call.arg<Address>(index);
        const auto value = type.isPointer() ? onConsole(written) : written;
        std::string argument;
        for (std::uint32_t byte = 0; byte < std::max(type.size(), sdk == Sdk::OpenSnes ? 2U : 1U); ++byte)
            argument += static_cast<char>(value >> 8 * byte);
        bytes.insert(sdk == Sdk::OpenSnes ? 0 : bytes.size(), argument);
    }
    return bytes;
}

void callRoutine(c::Call& call, const Assembly& assembly, const std::string& name, std::size_t entry) {
    const auto& host = call.host<Host>();
    const auto& type = *host.program.functions[host.program.findFunction(name).value()].type;
    const bool isOpenSnes = host.world.sdk == Sdk::OpenSnes;
    const auto arguments = stackedArguments(call, type, host.world.sdk);
    Console console(assembly, call);
    std::uint32_t result = 0;
    try {
        const auto accumulator =
            runRoutine(assembly.listing, entry, arguments, isOpenSnes ? Byte{0} : Byte{WorkRam}, console);
        result = isOpenSnes ? accumulator : console.firstPseudoRegister();
    } catch (const c::Fault& fault) {
        call.fail("'{}' stops at {}: {}", name, console.place(), fault.what());
    }
    if (type.base->is(c::TypeKind::Void) || type.base->size() == 0)
        return;
    const auto unusedBits = 32 - 8 * std::min(type.base->size(), 4U);
    if (type.base->isSigned)
        call.setResult(static_cast<std::int32_t>(result << unusedBits) >> unusedBits);
    else
        call.setResult(result << unusedBits >> unusedBits);
}

std::vector<std::string> placesOf(const wla::Listing& listing, const FileReader& files) {
    std::vector<std::string> places;
    Span last;
    Bytes text;
    std::ptrdiff_t line = 1;
    for (const auto& statement : listing.statements) {
        const auto span = statement.span;
        if (span.file != last.file || span.offset < last.offset) {
            last = {span.file};
            text = files.read(span.file);
            line = 1;
        }
        if (text && span.offset <= text->size())
            line += std::count(text->begin() + last.offset, text->begin() + span.offset, '\n');
        last = span;
        places.push_back(fmt::format("{}:{}", span.file.name(), line));
    }
    return places;
}

} // namespace

std::shared_ptr<const wla::Listing> addRoutines(std::span<const FileId> sources, const FileReader& files,
                                                c::CompileOptions& options, Diagnostics& diagnostics) {
    const auto assembly = std::make_shared<Assembly>(Assembly{wla::readListing(sources, files)});
    const auto& listing = assembly->listing;
    assembly->places = placesOf(listing, files);
    if (listing.variableBytes > endOfVariables - firstVariable)
        diagnostics.error({sources.front()},
                          "the assembly's RAM sections take {} bytes, and the preview has room for {}",
                          listing.variableBytes, endOfVariables - firstVariable);
    if (listing.variableBytes != 0)
        options.memory.reservedBytes = endOfVariables - options.memory.base;
    for (const auto& [name, offset] : listing.variables)
        options.fixedSymbols[name] = firstVariable + offset;
    assembly->fixedSymbols = options.fixedSymbols;
    for (const auto& label : listing.labels)
        if (label.second < listing.statements.size() &&
            !listing.statements[label.second].operation.starts_with('.'))
            options.natives[label.first] = [assembly, &label](c::Call& call) {
                callRoutine(call, *assembly, label.first, label.second);
            };
    return {assembly, &listing};
}

} // namespace diorama::opensnes
