#include "plugins/opensnes/assembly/processor.h"

#include "core/base/text.h"
#include "core/c/vm/call.h"
#include "exporters/wla/lines.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

using Number = std::uint32_t;

enum Flag : std::uint8_t {
    Carry = 0x01,
    Zero = 0x02,
    NoInterrupts = 0x04,
    Decimal = 0x08,
    NarrowIndex = 0x10,
    NarrowAccumulator = 0x20,
    Overflow = 0x40,
    Negative = 0x80,
};

constexpr Number stackTop = 0x1FFF;
/// Below it lies the direct page.
constexpr Number stackBottom = 0x100;

/// So that brackets cannot nest without end.
constexpr std::size_t longestOperand = 500;

constexpr Number maskOf(int bytes) {
    return (Number{1} << 8 * bytes) - 1;
}
constexpr Number signOf(int bytes) {
    return Number{0x80} << 8 * (bytes - 1);
}

class Processor {
public:
    Processor(const wla::Listing& listing, std::uint8_t dataBank, Bus& bus)
        : listing_(listing), bus_(bus), dataBank_(dataBank) {}

    std::uint16_t run(std::size_t entry, std::string_view arguments) {
        for (auto at = arguments.size(); at-- > 0;)
            push(static_cast<std::uint8_t>(arguments[at]), 1);
        call(entry, 3);
        while (!returns_.empty()) {
            if (next_ >= listing_.statements.size())
                throw c::Fault("the routine runs on past its last line");
            bus_.beginStatement(next_);
            statement_ = &listing_.statements[next_++];
            if (is(wla::runawayMacro))
                throw c::Fault(fmt::format(
                    "with '{}', macros go more than {} deep or write more than {} lines, the limits",
                    statement_->operand, wla::deepestMacro, wla::mostMacroLines));
            if (statement_->operand.size() > longestOperand)
                throw c::Fault(
                    fmt::format("the operand is longer than {} characters, the limit", longestOperand));
            if (!loadOrStore() && !compute() && !modify() && !transfer() && !useStack() && !setFlags() &&
                !jump())
                throw c::Fault(fmt::format("the preview cannot run '{}'", statement_->operation));
        }
        return static_cast<std::uint16_t>(a_);
    }

private:
    bool is(std::string_view operation) const { return statement_->operation == operation; }
    bool has(Flag flag) const { return (flags_ & flag) != 0; }
    void set(Flag flag, bool on) { flags_ = (flags_ & ~Number{flag}) | (on ? flag : 0); }

    /// Registers are named by the letters in instructions: a, x, y, and c for all of the accumulator.
    Number& registerNamed(char name) { return name == 'x' ? x_ : name == 'y' ? y_ : a_; }
    int widthOf(char name) const {
        return name != 'c' && has(name == 'a' ? NarrowAccumulator : NarrowIndex) ? 1 : 2;
    }
    Number get(char name) { return registerNamed(name) & maskOf(widthOf(name)); }
    void put(char name, Number value) {
        const auto mask = maskOf(widthOf(name));
        registerNamed(name) = (registerNamed(name) & ~mask) | noted(value, widthOf(name));
    }
    Number noted(Number value, int bytes) {
        set(Zero, (value & maskOf(bytes)) == 0);
        set(Negative, (value & signOf(bytes)) != 0);
        return value & maskOf(bytes);
    }

    Number read(Number address, int bytes) {
        Number value = 0;
        for (int byte = 0; byte < bytes; ++byte)
            value |= Number{bus_.read(address + byte)} << 8 * byte;
        return value;
    }
    void write(Number address, Number value, int bytes) {
        for (int byte = 0; byte < bytes; ++byte)
            bus_.write(address + byte, static_cast<std::uint8_t>(value >> 8 * byte));
    }
    void push(Number value, int bytes) {
        if (stack_ < stackBottom || stack_ > stackTop)
            throw c::Fault("the stack has overflowed");
        stack_ -= bytes;
        write(stack_ + 1, value, bytes);
    }
    Number pull(int bytes) {
        stack_ += bytes;
        return read(stack_ + 1 - bytes, bytes);
    }

    wla::Number evaluate(std::string_view text) {
        std::string problem;
        const auto number =
            wla::evaluate(text, [&](std::string_view name) { return bus_.find(name); }, problem);
        if (!number)
            throw c::Fault(problem);
        return *number;
    }

    Number addressOf(std::string_view operand) {
        char index = 0;
        if (const auto comma = operand.rfind(','); comma != std::string_view::npos)
            if (const auto name = toLower(trim(operand.substr(comma + 1))); name.size() == 1) {
                index = name[0];
                operand = trim(operand.substr(0, comma));
            }
        if (index == 's')
            return stack_ + evaluate(operand).value;
        const auto offset = index != 0 ? get(index) : 0;
        const auto inner = operand.size() > 2 ? trim(operand.substr(1, operand.size() - 2)) : "";
        if (operand.starts_with('[') && operand.ends_with(']'))
            return read(addressOf(inner), 3) + offset;
        if (operand.starts_with('(') && operand.find(')') == operand.size() - 1)
            return (dataBank_ << 16 | read(addressOf(inner), 2)) + offset;
        const auto [value, isAddress] = evaluate(operand);
        const auto size = statement_->size;
        const bool isInDataBank =
            !isAddress && value <= 0xFFFF && size != 'l' && (size == 'w' || value > 0xFF);
        return (isInDataBank ? dataBank_ << 16 : 0) + value + offset;
    }
    Number address() { return addressOf(statement_->operand); }
    bool isImmediate() const { return statement_->operand.starts_with('#'); }
    Number immediate() { return evaluate(std::string_view(statement_->operand).substr(isImmediate())).value; }
    Number operand(char name) {
        return isImmediate() ? immediate() & maskOf(widthOf(name)) : read(address(), widthOf(name));
    }

    bool loadOrStore() {
        const char name = statement_->operation.back();
        if (is("lda") || is("ldx") || is("ldy"))
            put(name, operand(name));
        else if (is("sta") || is("stx") || is("sty"))
            write(address(), get(name), widthOf(name));
        else if (is("stz"))
            write(address(), 0, widthOf('a'));
        else
            return false;
        return true;
    }

    void add(Number addend) {
        if (has(Decimal))
            throw c::Fault("the preview has no decimal mode");
        const int bytes = widthOf('a');
        const auto sum = get('a') + addend + has(Carry);
        set(Overflow, ((sum ^ addend) & (sum ^ a_) & signOf(bytes)) != 0);
        set(Carry, sum > maskOf(bytes));
        put('a', sum);
    }

    bool compute() {
        if (is("adc") || is("sbc")) {
            add(operand('a') ^ (is("sbc") ? maskOf(widthOf('a')) : 0));
        } else if (is("and") || is("ora") || is("eor")) {
            const auto other = operand('a');
            put('a', is("and") ? a_ & other : is("ora") ? a_ | other : a_ ^ other);
        } else if (is("cmp") || is("cpx") || is("cpy")) {
            const char name = is("cmp") ? 'a' : statement_->operation.back();
            const auto other = operand(name);
            noted(get(name) - other, widthOf(name));
            set(Carry, get(name) >= other);
        } else if (is("bit")) {
            const auto other = operand('a');
            set(Zero, (a_ & other) == 0);
            if (!isImmediate()) {
                set(Negative, (other & signOf(widthOf('a'))) != 0);
                set(Overflow, (other & signOf(widthOf('a')) >> 1) != 0);
            }
        } else {
            return false;
        }
        return true;
    }

    Number modified(Number value) {
        const auto sign = signOf(widthOf('a'));
        if (is("inc") || is("ina") || is("dec") || is("dea"))
            return statement_->operation[0] == 'i' ? value + 1 : value - 1;
        const bool carriesIn = (is("rol") || is("ror")) && has(Carry);
        const bool goesLeft = is("asl") || is("rol");
        set(Carry, (value & (goesLeft ? sign : 1)) != 0);
        return goesLeft ? value << 1 | carriesIn : value >> 1 | (carriesIn ? sign : 0);
    }

    bool modify() {
        const int bytes = widthOf('a');
        if (is("inx") || is("iny") || is("dex") || is("dey")) {
            const char name = statement_->operation.back();
            put(name, statement_->operation[0] == 'i' ? get(name) + 1 : get(name) - 1);
        } else if (is("tsb") || is("trb")) {
            const auto value = read(address(), bytes);
            set(Zero, (value & a_) == 0);
            write(address(), is("tsb") ? value | a_ : value & ~a_, bytes);
        } else if (!is("inc") && !is("ina") && !is("dec") && !is("dea") && !is("asl") && !is("lsr") &&
                   !is("rol") && !is("ror")) {
            return false;
        } else if (statement_->operand.empty() || equalsIgnoringCase(statement_->operand, "a")) {
            put('a', modified(get('a')));
        } else {
            write(address(), noted(modified(read(address(), bytes)), bytes), bytes);
        }
        return true;
    }

    bool transfer() {
        const auto& operation = statement_->operation;
        if (is("tax") || is("tay") || is("txa") || is("tya") || is("txy") || is("tyx")) {
            put(operation[2], registerNamed(operation[1]));
        } else if (is("tsc") || is("tsa") || is("tsx")) {
            put(is("tsx") ? 'x' : 'c', stack_);
        } else if (is("tcs") || is("tas") || is("txs")) {
            stack_ = registerNamed(operation[1]);
        } else if (is("xba")) {
            a_ = (a_ << 8 | a_ >> 8) & 0xFFFF;
            noted(a_, 1);
        } else {
            return false;
        }
        return true;
    }

    bool useStack() {
        const char name = statement_->operation.back();
        if (is("pha") || is("phx") || is("phy"))
            push(get(name), widthOf(name));
        else if (is("pla") || is("plx") || is("ply"))
            put(name, pull(widthOf(name)));
        else if (is("php") || is("phb"))
            push(is("php") ? flags_ : dataBank_, 1);
        else if (is("plp"))
            replaceFlags(pull(1));
        else if (is("plb"))
            dataBank_ = noted(pull(1), 1);
        else if (is("pea"))
            push(immediate(), 2);
        else if (is("pei"))
            push(read(immediate(), 2), 2);
        else
            return false;
        return true;
    }

    void replaceFlags(Number flags) {
        flags_ = flags;
        x_ = get('x');
        y_ = get('y');
    }

    bool setFlags() {
        if (is("rep") || is("sep"))
            replaceFlags(is("sep") ? flags_ | immediate() : flags_ & ~immediate());
        else if (is("clc") || is("sec"))
            set(Carry, is("sec"));
        else if (is("cld") || is("sed"))
            set(Decimal, is("sed"));
        else if (is("cli") || is("sei"))
            set(NoInterrupts, is("sei"));
        else if (is("clv"))
            set(Overflow, false);
        else
            return is("nop");
        return true;
    }

    std::size_t target() {
        if (const auto known = targets_.find(next_); known != targets_.end())
            return known->second;
        if (const auto found = listing_.target(statement_->operand, next_ - 1))
            return targets_[next_] = *found;
        throw c::Fault(fmt::format("'{}' is no label of the game's own assembly, and the preview can jump to "
                                   "nothing else",
                                   statement_->operand));
    }

    void call(std::size_t entry, int addressBytes) {
        push(0, addressBytes);
        returns_.push_back({next_, stack_});
        next_ = entry;
    }

    bool jump() {
        struct Branch {
            std::string_view ifSet, ifClear;
            Flag flag;
        };
        for (const auto& branch : {Branch{"bcs", "bcc", Carry}, Branch{"beq", "bne", Zero},
                                   Branch{"bmi", "bpl", Negative}, Branch{"bvs", "bvc", Overflow}})
            if (is(branch.ifSet) || is(branch.ifClear)) {
                next_ = has(branch.flag) == is(branch.ifSet) ? target() : next_;
                return true;
            }
        if (is("bra") || is("brl") || is("jmp") || is("jml")) {
            next_ = target();
        } else if (is("jsr") || is("jsl")) {
            call(target(), is("jsl") || statement_->size == 'l' ? 3 : 2);
        } else if (is("rts") || is("rtl")) {
            if (stack_ != returns_.back().stack)
                throw c::Fault("the routine returns with the stack not as it found it");
            pull(is("rtl") ? 3 : 2);
            next_ = returns_.back().statement;
            returns_.pop_back();
        } else {
            return false;
        }
        return true;
    }

    struct Return {
        std::size_t statement;
        Number stack;
    };

    const wla::Listing& listing_;
    Bus& bus_;
    const wla::Statement* statement_ = nullptr;
    std::size_t next_ = 0;
    std::vector<Return> returns_;
    /// Of the jumps so far, since thousands of labels may share a name.
    std::map<std::size_t, std::size_t> targets_;
    Number a_ = 0, x_ = 0, y_ = 0, flags_ = 0;
    Number stack_ = stackTop;
    Number dataBank_;
};

} // namespace

std::uint16_t runRoutine(const wla::Listing& listing, std::size_t entry, std::string_view arguments,
                         std::uint8_t dataBank, Bus& bus) {
    return Processor(listing, dataBank, bus).run(entry, arguments);
}

} // namespace diorama::opensnes
