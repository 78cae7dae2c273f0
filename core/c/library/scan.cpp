// sscanf.
#include "core/c/library/format_reader.h"
#include "core/c/library/numbers.h"

#include <algorithm>
#include <bitset>

namespace diorama::c::library {
namespace {

using CharacterSet = std::bitset<256>;

CharacterSet allButSpaces() {
    CharacterSet set;
    for (int character = 0; character < 256; ++character)
        set[character] = !isSpace(character);
    return set;
}

/// What follows "%[".
CharacterSet readSet(FormatReader& format) {
    const bool inverted = format.skip('^');
    CharacterSet set;
    // A bracket or a dash that comes first stands for itself.
    auto previous = static_cast<std::uint8_t>(format.take());
    set.set(previous);
    while (!format.atEnd() && !format.skip(']')) {
        auto next = static_cast<std::uint8_t>(format.take());
        if (next == '-' && format.peek() != ']' && static_cast<std::uint8_t>(format.peek()) >= previous) {
            next = static_cast<std::uint8_t>(format.take());
            for (int between = previous; between < next; ++between)
                set.set(between);
        }
        set.set(next);
        previous = next;
    }
    return inverted ? ~set : set;
}

class Scanner {
public:
    Scanner(Call& call, Address text, Address format, Address arguments)
        : call_(call), text_(call.memory().readString(text)), format_(call.memory().readString(format)),
          arguments_(call, arguments) {
        call.chargeForBytes(text_.size() + call.memory().peekString(format).size());
    }

    std::int32_t run() {

        while (!format_.atEnd())
            if (!followDirective())
                return assigned_ == 0 && position_ == text_.size() ? -1 : assigned_;
        return assigned_;
    }

private:
    bool followDirective() {
        const char next = format_.take();
        if (isSpace(next)) {
            skipSpaces();
            return true;
        }
        return next == '%' ? convert() : match(next);
    }

    bool match(char expected) {
        const bool matches = position_ < text_.size() && text_[position_] == expected;
        position_ += matches ? 1 : 0;
        return matches;
    }

    void skipSpaces() {
        while (position_ < text_.size() && isSpace(text_[position_]))
            ++position_;
    }

    bool convert() {
        assigns_ = !format_.skip('*');
        const auto width = static_cast<std::size_t>(format_.takeNumber());
        const auto length = format_.takeLength(call_.model());
        const char conversion = format_.take();
        if (conversion != 'c' && conversion != '[' && conversion != 'n')
            skipSpaces();
        const auto field = text_.substr(position_, width != 0 ? width : conversion == 'c' ? 1 : text_.size());
        switch (lowered(conversion)) {
        case '%': return match('%');
        case 'n': return tellPosition(length);
        case 'c': return accept(field.size(), field);
        case 's': return takeRun(field, allButSpaces());
        case '[': return takeRun(field, readSet(format_));
        case 'd': return takeInteger(field, 10, true, length.integerBytes);
        case 'i': return takeInteger(field, 0, true, length.integerBytes);
        case 'u': return takeInteger(field, 10, false, length.integerBytes);
        case 'o': return takeInteger(field, 8, false, length.integerBytes);
        case 'x': return takeInteger(field, 16, false, length.integerBytes);
        case 'p': return takeInteger(field, 16, false, sizeof(Address));
        case 'a':
        case 'e':
        case 'f':
        case 'g': return length.isLong ? takeFloating<double>(field) : takeFloating<float>(field);
        case '\0': call_.fail("the format ends in the middle of a conversion");
        default: call_.fail("'%{}' is not a conversion", conversion);
        }
    }

    bool tellPosition(LengthModifier length) {
        if (assigns_)
            writeInteger(call_, arguments_.take<Address>(), position_, length.integerBytes);
        return true;
    }

    bool takeRun(std::string_view field, const CharacterSet& set) {
        const auto end =
            std::ranges::find_if(field, [&](char c) { return !set[static_cast<std::uint8_t>(c)]; });
        const std::string run(field.begin(), end);
        return accept(run.size(), {run.c_str(), run.size() + 1});
    }

    bool takeInteger(std::string_view field, int base, bool isSigned, std::uint32_t bytes) {
        const auto parsed = parseInteger(field, base, bytes == 8 ? 64 : 32, isSigned);
        return accept(parsed.length, {reinterpret_cast<const char*>(&parsed.value), bytes});
    }

    template <class T>
    bool takeFloating(std::string_view field) {
        const auto parsed = parseFloating<T>(field);
        return accept(parsed.length, {reinterpret_cast<const char*>(&parsed.value), sizeof(T)});
    }

    /// Moves past `length` characters, which mean `bytes`.
    bool accept(std::size_t length, std::string_view bytes) {
        position_ += length;
        if (length != 0 && assigns_) {
            call_.memory().writeBytes(arguments_.take<Address>(), bytes);
            ++assigned_;
        }
        return length != 0;
    }

    Call& call_;
    std::string_view text_;
    FormatReader format_;
    VariadicArguments arguments_;
    std::size_t position_ = 0;
    std::int32_t assigned_ = 0;
    bool assigns_ = true;
};

} // namespace

void addScanNatives(Natives& natives) {
    natives["sscanf"] = natives["vsscanf"] =
        bind([](Call& call, Address text, Address format, Address arguments) {
            return Scanner(call, text, format, arguments).run();
        });
}

} // namespace diorama::c::library
