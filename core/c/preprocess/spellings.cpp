#include "core/c/preprocess/spellings.h"

#include <array>

namespace diorama::c {
namespace {

using enum Tok;

// clang-format off
// Grouped by first character, the longest first.
constexpr auto punctuatorTable = std::to_array<pp::Spelling>({
    {"(", LeftParen}, {")", RightParen}, {"[", LeftBracket}, {"]", RightBracket}, {"{", LeftBrace},
    {"}", RightBrace}, {",", Comma}, {";", Semicolon}, {"?", Question}, {"~", Tilde},
    {"...", Ellipsis}, {".", Dot}, {"##", HashHash}, {"#", Hash}, {":>", RightBracket}, {":", Colon},
    {"!=", BangEqual}, {"!", Bang}, {"==", EqualEqual}, {"=", Assign}, {"^=", CaretAssign}, {"^", Caret},
    {"++", PlusPlus}, {"+=", PlusAssign}, {"+", Plus}, {"*=", StarAssign}, {"*", Star},
    {"--", MinusMinus}, {"-=", MinusAssign}, {"->", Arrow}, {"-", Minus}, {"/=", SlashAssign}, {"/", Slash},
    {"%:%:", HashHash}, {"%:", Hash}, {"%>", RightBrace}, {"%=", PercentAssign}, {"%", Percent},
    {"&&", AmpAmp}, {"&=", AmpAssign}, {"&", Amp}, {"||", PipePipe}, {"|=", PipeAssign}, {"|", Pipe},
    {"<<=", ShiftLeftAssign}, {"<<", ShiftLeft}, {"<=", LessEqual}, {"<:", LeftBracket}, {"<%", LeftBrace},
    {"<", Less}, {">>=", ShiftRightAssign}, {">>", ShiftRight}, {">=", GreaterEqual}, {">", Greater},
});

constexpr auto keywordTable = std::to_array<pp::Spelling>({
    {"void", Void}, {"_Bool", Bool}, {"char", Char}, {"short", Short}, {"int", Int}, {"long", Long},
    {"float", Float}, {"double", Double}, {"signed", Signed}, {"__signed", Signed}, {"__signed__", Signed},
    {"unsigned", Unsigned}, {"_Complex", Complex}, {"__complex", Complex}, {"__complex__", Complex},
    {"struct", Struct}, {"union", Union}, {"enum", Enum},
    {"typeof", Typeof}, {"__typeof", Typeof}, {"__typeof__", Typeof}, {"__auto_type", AutoType},
    {"typedef", Typedef}, {"extern", Extern}, {"static", Static}, {"auto", Auto}, {"register", Register},
    {"inline", Inline}, {"__inline", Inline}, {"__inline__", Inline}, {"_Noreturn", Noreturn},
    {"_Thread_local", ThreadLocal}, {"__thread", ThreadLocal},
    {"const", Const}, {"__const", Const}, {"__const__", Const},
    {"volatile", Volatile}, {"__volatile", Volatile}, {"__volatile__", Volatile},
    {"restrict", Restrict}, {"__restrict", Restrict}, {"__restrict__", Restrict},
    {"_Alignas", Alignas}, {"__attribute__", Attribute}, {"__attribute", Attribute},
    {"__extension__", Extension}, {"if", If}, {"else", Else}, {"while", While}, {"do", Do}, {"for", For},
    {"switch", Switch}, {"case", Case}, {"default", Default}, {"break", Break}, {"continue", Continue},
    {"return", Return}, {"goto", Goto}, {"asm", Asm}, {"__asm", Asm}, {"__asm__", Asm},
    {"__label__", LocalLabel}, {"sizeof", Sizeof},
    {"_Alignof", Alignof}, {"__alignof", Alignof}, {"__alignof__", Alignof},
    {"_Generic", Generic}, {"_Static_assert", StaticAssert},
});

constexpr auto classTable = std::to_array<pp::Spelling>({
    {"end of input", End}, {"identifier", Identifier}, {"number", Number}, {"character constant", Character},
    {"string", String}, {"#pragma pack", PragmaPack}, {"stray character", Stray},
});
// clang-format on

constexpr auto firstPunctuatorByByte = [] {
    std::array<std::uint8_t, 256> first{};
    first.fill(punctuatorTable.size());
    for (auto index = punctuatorTable.size(); index-- > 0;)
        first[static_cast<unsigned char>(punctuatorTable[index].text[0])] = static_cast<std::uint8_t>(index);
    return first;
}();

} // namespace

std::span<const pp::Spelling> pp::keywords() {
    return keywordTable;
}

pp::Spelling pp::punctuatorAt(std::string_view text) {
    std::size_t index = firstPunctuatorByByte[static_cast<unsigned char>(text[0])];
    for (; index < punctuatorTable.size(); ++index) {
        const auto& candidate = punctuatorTable[index];
        if (candidate.text.size() == 1 ||
            (text.size() > 1 && text[1] == candidate.text[1] && text.starts_with(candidate.text)))
            return candidate;
    }
    return {"", Stray};
}

std::string_view spellingOf(Tok kind) {
    using Table = std::span<const pp::Spelling>;
    for (const auto table : {Table(punctuatorTable), Table(keywordTable), Table(classTable)})
        for (const auto& spelling : table)
            if (spelling.kind == kind)
                return spelling.text;
    return "";
}

} // namespace diorama::c
