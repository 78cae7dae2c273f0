// A word's range says what it names. Each range spans 20 million, with the variable's index counted from its
// middle.
#include "plugins/papermario/evt/state.h"
#include "plugins/papermario/runtime/maths.h"

namespace diorama::papermario {
namespace {

constexpr std::int32_t rangeSize = 20'000'000, fixedZero = -230'000'000, fixedCutoff = -220'000'000;
constexpr std::int32_t numberCutoff = -250'000'000;

enum class Kind : std::uint8_t {
    LocalVar,
    MapVar,
    LocalFlag,
    MapFlag,
    AreaFlag,
    GameFlag,
    AreaByte,
    GameByte,
    ArrayVar,
    ArrayFlag
};
struct KindInfo {
    std::string_view name;
    std::int32_t count;
};
constexpr std::array<KindInfo, 10> kinds{{{"LocalVar", 16},
                                          {"MapVar", 16},
                                          {"LocalFlag", 96},
                                          {"MapFlag", 96},
                                          {"AreaFlag", 256},
                                          {"GameFlag", 2048},
                                          {"AreaByte", 16},
                                          {"GameByte", 512},
                                          {"ArrayVar", INT32_MAX},
                                          {"ArrayFlag", INT32_MAX}}};

bool isVariable(std::int32_t word) {
    return word <= -rangeSize && word > fixedCutoff;
}

class Variable {
public:
    Variable(Host& host, Evt* script, std::int32_t word, bool isWritten) : host_(host) {
        const auto range = -word / rangeSize - 1;
        kind_ = static_cast<Kind>(range);
        index_ = word + range * rangeSize + rangeSize * 3 / 2;
        const auto& [name, count] = kinds[range];
        if (kind_ != Kind::ArrayVar && (index_ < 0 || index_ >= count))
            host.fail("there is no {}({}); they count from 0 to {}", name, index_, count - 1);
        const bool isInArray = kind_ >= Kind::ArrayVar;
        if (!script && (isInArray || kind_ == Kind::LocalVar || kind_ == Kind::LocalFlag))
            host.fail("{}({}) belongs to a script, but none was given", name, index_);
        auto& state = scriptState(host);
        switch (kind_) {
        case Kind::LocalVar: word_ = &script->varTable[index_]; break;
        case Kind::MapVar: word_ = &state.mapVars[index_]; break;
        case Kind::LocalFlag: word_ = &script->varFlags[index_ / 32]; break;
        case Kind::MapFlag: word_ = &state.mapFlags[index_ / 32]; break;
        case Kind::AreaFlag: word_ = &state.areaFlags[index_ / 32]; break;
        case Kind::GameFlag: word_ = &state.gameFlags[index_ / 32]; break;
        case Kind::AreaByte: byte_ = &state.areaBytes[index_]; break;
        case Kind::GameByte: byte_ = &state.gameBytes[index_]; break;
        default:
            const auto array = isWord() ? script->array : script->flagArray;
            if (!array)
                host.fail("{}({}) has no array: put {} before it", name, index_,
                          isWord() ? "UseArray or MallocArray" : "UseFlagArray");
            const auto element = GuestPtr<std::int32_t>{array} + (isWord() ? index_ : index_ / 32);
            copy_ = host.memory.peek<std::int32_t>(element.address);
            word_ = isWritten ? &host.at(element) : &copy_;
        }
    }

    bool isWord() const { return kind_ <= Kind::MapVar || kind_ == Kind::ArrayVar; }
    bool isByte() const { return byte_ != nullptr; }

    std::int32_t get() const {
        if (byte_)
            return *byte_;
        return isWord() ? *word_ : *word_ >> (index_ % 32) & 1;
    }

    void set(std::int32_t value) {
        const auto bit = static_cast<std::int32_t>(1U << (index_ & 31));
        if (byte_)
            *byte_ = static_cast<std::int8_t>(value);
        else
            *word_ = isWord() ? value : value ? *word_ | bit : *word_ & ~bit;
    }

    void requireFloatAccess() const {
        if (!isWord() && kind_ > Kind::MapFlag)
            host_.fail("{}({}) cannot be used as a float: the game would reach into other memory",
                       kinds[static_cast<int>(kind_)].name, index_);
    }

private:
    Host& host_;
    Kind kind_;
    std::int32_t index_;
    std::int32_t copy_ = 0;
    std::int32_t* word_ = nullptr;
    std::int8_t* byte_ = nullptr;
};

} // namespace

float wordAsFloat(std::int32_t word) {
    return word <= fixedCutoff ? static_cast<float>(word - fixedZero) / 1024 : static_cast<float>(word);
}

std::int32_t readVariable(Host& host, Evt* script, std::int32_t word) {
    const bool isHeld = isVariable(word);
    const auto value = isHeld ? Variable(host, script, word, false).get() : word;
    const bool isFixed = value <= fixedCutoff && value > (isHeld ? addressLimit : numberCutoff);
    return isFixed ? truncate(wordAsFloat(value)) : value;
}

float readFloatVariable(Host& host, Evt* script, std::int32_t word) {
    if (!isVariable(word))
        return word <= numberCutoff ? static_cast<float>(word) : wordAsFloat(word);
    const Variable variable(host, script, word, false);
    if (!variable.isByte())
        variable.requireFloatAccess();
    return wordAsFloat(variable.get());
}

std::int32_t writeVariable(Host& host, Evt* script, std::int32_t word, std::int32_t value) {
    if (!isVariable(word))
        return value;
    Variable variable(host, script, word, true);
    const auto former = variable.get();
    variable.set(value);
    return former;
}

float writeFloatVariable(Host& host, Evt* script, std::int32_t word, float value) {
    if (!isVariable(word))
        return value;
    Variable variable(host, script, word, true);
    variable.requireFloatAccess();
    const auto former = wordAsFloat(variable.get());
    variable.set(variable.isWord()
                     ? static_cast<std::int32_t>(std::int64_t{truncate(value * 1024)} + fixedZero)
                     : value != 0);
    return former;
}

} // namespace diorama::papermario
