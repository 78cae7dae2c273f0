// Random text rarely compiles, so the virtual machine's inputs are choices among the parts of a valid
// program.
#pragma once

#include "core/c/program.h"

#include <fmt/core.h>

namespace diorama::fuzz {

/// Writes C that compiles whatever the bytes are, and is as careless as it can be.
class GuestWriter {
public:
    GuestWriter(std::string_view bytes, const c::Natives& natives) : rest_(bytes), natives_(natives) {}

    std::string program() {
        std::string body;
        while (!rest_.empty())
            body += statement(0);
        return fmt::format(R"(char c[64], *p = c, *q = c + 32, *h; short s[8]; int i = 1; unsigned u = 7;
long long l; unsigned long long w; float f = 1.5f; double d;
struct S {{ int a : 5; unsigned long long b : 41; char t[300]; }} x, y;
int deep(int n) {{ char pad[n & 63]; return n ? deep(n - 1) + pad[0] : 0; }}
int order(char* a, char* b) {{ return i ? *a - *b : order(b, a); }}
long long (*any)() = (long long (*)())order;
{}int main(void) {{ int r = 3; unsigned char b = 200; long long v = -1; float g = -0.5f; double e = 1e10;
{}return 0; }}
)",
                           declarations_, body);
    }

private:
    static constexpr int deepest = 4;

    std::size_t choose(std::size_t count) {
        if (rest_.empty())
            return 0;
        const auto byte = static_cast<unsigned char>(rest_.front());
        rest_.remove_prefix(1);
        return byte % count;
    }

    const char* oneOf(std::initializer_list<const char*> all) { return all.begin()[choose(all.size())]; }

    const char* type() {
        return oneOf({"int", "unsigned", "char", "unsigned char", "short", "unsigned short", "long",
                      "unsigned long", "long long", "unsigned long long", "_Bool"});
    }

    std::string text() {
        std::string literal = "\"";
        for (auto length = choose(24); length > 0; --length)
            literal += fmt::format("\\{:03o}", choose(256));
        return literal + '"';
    }

    std::string pointer(int depth) {
        switch (choose(5)) {
        case 0:
            return oneOf(
                {"c", "p", "q", "h", "(char*)&x", "(char*)&p", "(char*)&d", "(char*)order", "(char*)deep"});
        case 1: return text();
        case 2: return fmt::format("(p + {})", integer(depth + 1));
        // Each edge of the memory map is a multiple of 4 KB.
        case 3:
            return fmt::format("(char*)(0x{:X}L + {})", 0xF000 + 0x1000 * choose(10),
                               static_cast<int>(choose(32)) - 16);
        default: return fmt::format("(char*)(long){}", integer(depth + 1));
        }
    }

    std::string place(int depth) {
        switch (depth < deepest ? choose(6) : 0) {
        case 3: return fmt::format("{}[{}]", oneOf({"c", "s", "p", "x.t"}), integer(depth + 1));
        case 4: return fmt::format("(*({}*){})", type(), pointer(depth + 1));
        default: return oneOf({"i", "u", "l", "w", "r", "b", "v", "x.a", "x.b", "s[1]"});
        }
    }

    std::string real(int depth) {
        switch (depth < deepest ? choose(4) : 0) {
        case 0:
            return oneOf({"f", "d", "g", "e", "0.0", "1e300", "-2147483649.0", "0x1p63f",
                          "__builtin_nan(\"\")", "(*(double*)p)"});
        case 1: return fmt::format("({}){}", oneOf({"float", "double", "long double"}), integer(depth + 1));
        default:
            return fmt::format("({} {} {})", real(depth + 1), oneOf({"+", "-", "*", "/"}), real(depth + 1));
        }
    }

    std::string integer(int depth) {
        switch (depth < deepest ? choose(10) : choose(3)) {
        case 0: return place(depth);
        case 1: return std::to_string(choose(256));
        case 2:
            return oneOf({"(-1)", "4096", "8190", "32767", "2147483647", "(-2147483647 - 1)", "4294967295u",
                          "(1LL << 63)", "(-1LL)"});
        case 3: return fmt::format("({}){}", type(), choose(2) ? real(depth + 1) : integer(depth + 1));
        case 4: return fmt::format("{}({})", oneOf({"-", "~", "!"}), integer(depth + 1));
        case 5: return call(depth + 1);
        case 6:
            return fmt::format("({} {} {})", real(depth + 1), oneOf({"<", "<=", "==", "!="}),
                               real(depth + 1));
        default:
            return fmt::format("({} {} {})", integer(depth + 1),
                               oneOf({"+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "<",
                                      ">=", "==", "&&", "||", "? u :"}),
                               integer(depth + 1));
        }
    }

    std::string arguments(int depth) {
        std::string list;
        for (auto count = choose(6); count > 0; --count) {
            const auto kind = choose(5);
            list += (kind < 2   ? pointer(depth)
                     : kind < 4 ? integer(depth)
                                : real(depth)) +
                    (count > 1 ? ", " : "");
        }
        return list;
    }

    /// Through a cast, so that a native is given anything for each argument.
    std::string call(int depth) {
        const auto page = choose(256);
        const auto& name =
            std::next(natives_.begin(),
                      static_cast<std::ptrdiff_t>((page * 256 + choose(256)) % natives_.size()))
                ->first;
        if (name.starts_with("__") || name.starts_with("operator"))
            return fmt::format("{}({})", name.size() % 2 ? "any" : "((int (*)())deep)", arguments(depth));
        declarations_ += fmt::format("long long {}();\n", name);
        return fmt::format("{}({})", name, arguments(depth));
    }

    std::string formatting(int depth) {
        const auto before = pointer(depth);
        const auto format = text();
        const auto list = arguments(depth);
        return fmt::format("((int (*)(char*, char*, ...)){})({}, {}{}{})", oneOf({"sprintf", "sscanf"}),
                           before, format, list.empty() ? "" : ", ", list);
    }

    std::string statement(int depth) {
        switch (depth < deepest ? choose(12) : 0) {
        case 1: return fmt::format("{} = {};\n", oneOf({"f", "d", "g", "e"}), real(0));
        case 2: return fmt::format("{} = {};\n", oneOf({"p", "q", "h"}), pointer(0));
        case 3: return fmt::format("any = (long long (*)()){};\n", pointer(0));
        case 4:
            return fmt::format("{} ({}) {{ {} }}\n", oneOf({"if", "while"}), integer(1),
                               statement(depth + 1));
        case 5:
            return fmt::format("{{ char m[{}]; q = m; {} }}\n", choose(2) ? "r" : "u", statement(depth + 1));
        case 6:
            return fmt::format("*(struct S*){} = {};\n", pointer(0),
                               oneOf({"y", "*(struct S*)q", "(struct S){1}"}));
        case 7:
            return fmt::format("switch ({}) {{ case -1: case 1: case 2: case 4 ... 6: {} }}\n", integer(1),
                               statement(depth + 1));
        case 8: return formatting(1) + ";\n";
        case 9:
        case 10: return fmt::format("h = (char*)(long){};\n", call(1));
        default:
            return fmt::format("{} {}= {};\n", place(0), oneOf({"", "+", "*", "/", "%", "<<", ">>", "^"}),
                               integer(0));
        }
    }

    std::string_view rest_;
    const c::Natives& natives_;
    std::string declarations_ = "long long sprintf(), sscanf();\n";
};

} // namespace diorama::fuzz
