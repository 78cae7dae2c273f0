#pragma once

#include "core/c/preprocess/token.h"
#include "core/c/syntax/type.h"

#include <array>

namespace diorama::c {

constexpr std::string_view variadicListName = "__builtin_va_list";

/// The keywords of an arithmetic type, which may come in any order.
class TypeKeywords {
public:
    static bool includes(Tok kind) { return kind >= Tok::Void && kind <= Tok::Unsigned; }

    void add(Tok kind) {
        ++counts_.at(indexOf(kind));
        ++total_;
    }
    bool any() const { return total_ != 0; }

    /// Null if they name no type.
    const Type* type(const Types& types) const {
        if (total_ == 1 && count(Tok::Void) == 1)
            return types.voidType();
        if (total_ == 1 && count(Tok::Char) == 1)
            return types.plainChar();
        if (total_ == 1 && (count(Tok::Bool) == 1 || count(Tok::Float) == 1))
            return types.arithmetic(count(Tok::Bool) == 1 ? Rank::Bool : Rank::Float);
        if (count(Tok::Double) == 1 && count(Tok::Long) <= 1 && total_ == 1 + count(Tok::Long))
            return types.arithmetic(count(Tok::Long) == 1 ? Rank::LongDouble : Rank::Double);
        const auto signs = count(Tok::Signed) + count(Tok::Unsigned);
        const auto rank = integerRank(total_ - signs - count(Tok::Int));
        if (!rank || signs > 1 || count(Tok::Int) + count(Tok::Char) > 1)
            return nullptr;
        return types.arithmetic(*rank, count(Tok::Unsigned) == 0);
    }

private:
    static std::size_t indexOf(Tok kind) {
        return static_cast<std::size_t>(kind) - static_cast<std::size_t>(Tok::Void);
    }
    int count(Tok kind) const { return counts_.at(indexOf(kind)); }
    std::optional<Rank> integerRank(int widthWords) const {
        if (widthWords == 0)
            return Rank::Int;
        if (widthWords == count(Tok::Long) && widthWords <= 2)
            return widthWords == 1 ? Rank::Long : Rank::LongLong;
        if (widthWords == 1 && count(Tok::Char) + count(Tok::Short) == 1)
            return count(Tok::Char) == 1 ? Rank::Char : Rank::Short;
        return std::nullopt;
    }

    std::array<int, 10> counts_{};
    int total_ = 0;
};

} // namespace diorama::c
