// What printf and scanf share: reading a format, and the arguments that go with it.
#pragma once

#include "core/base/characters.h"
#include "core/c/library/natives.h"

namespace diorama::c::library {

/// A `va_list`.
class VariadicArguments {
public:
    VariadicArguments(Call& call, Address first) : call_(call), next_(first) {}

    /// The low bytes of the next argument, which takes `size` bytes.
    template <class T>
    T take(std::uint32_t size = sizeof(T)) {
        return call_.memory().read<T>(std::exchange(next_, next_ + (size + 7) / 8 * 8));
    }
    std::int32_t takeInt() {
        return call_.model().intBytes == 2 ? take<std::int16_t>() : take<std::int32_t>();
    }

private:
    Call& call_;
    Address next_;
};

/// "hh", "l", "z" and the like.
struct LengthModifier {
    std::uint32_t integerBytes = 0;
    bool isLong = false;
    bool isLongDouble = false;
};

class FormatReader {
public:
    explicit FormatReader(std::string_view format) : rest_(format) {}

    bool atEnd() const { return rest_.empty(); }
    /// Both give 0 at the end.
    char peek() const { return atEnd() ? '\0' : rest_.front(); }
    char take() {
        const char next = peek();
        rest_.remove_prefix(atEnd() ? 0 : 1);
        return next;
    }
    bool skip(char expected) { return peek() == expected && take() != '\0'; }

    /// 0 without digits.
    std::int64_t takeNumber() {
        std::int64_t number = 0;
        while (isDigit(peek()))
            number = std::min<std::int64_t>(number * 10 + (take() - '0'), INT32_MAX);
        return number;
    }

    LengthModifier takeLength(const DataModel& model) {
        if (skip('h'))
            return {skip('h') ? 1U : 2U};
        if (skip('l'))
            return {skip('l') ? 8U : 4U, true};
        if (skip('L'))
            return {8, true, true};
        if (skip('j') || skip('q'))
            return {8};
        return {skip('z') || skip('t') ? 4U : model.intBytes};
    }

private:
    std::string_view rest_;
};

} // namespace diorama::c::library
