// C and C++: the preprocessor, the compilers, the scanners that read them as text, and the virtual machine.
#include "core/c/allowance.h"
#include "core/c/checkout/checkout_options.h"
#include "core/c/checkout/index_cache.h"
#include "core/c/library/standard_library.h"
#include "core/c/preprocess/blank_out.h"
#include "core/c/symbols/symbols.h"
#include "core/c/vm/objects.h"
#include "core/c/written/state_tracer.h"
#include "core/c/written/variables.h"
#include "fuzz/guest_writer.h"
#include "fuzz/target.h"

namespace diorama::fuzz {
namespace {

constexpr c::Allowance::Limits smallAllowance{.bytes = 16 << 20, .steps = 400'000};

bool preprocesses(std::string_view input) {
    const c::Allowance::Lowered lowered(smallAllowance);
    Files files;
    files.put("a.h", "#ifndef A_H\n#define A_H(x) x\nint a;\n#endif\n");
    const auto file = files.put("main.c", input);
    Diagnostics diagnostics;
    const auto stream = c::preprocess(file, files, {}, diagnostics);
    require(stream.tokens.back().kind == c::Tok::End, "the tokens have an end");
    for (const auto& token : stream.tokens)
        require(token.site.file != file || token.site.end() <= input.size(), "a token lies in its file");
    return explained(!diagnostics.hasErrors(), diagnostics, files);
}

const Listed preprocessor({"preprocessor",
                           preprocesses,
                           [] {
                               return std::vector<std::string>{
                                   R"(#include "a.h"
#include <stddef.h>
#pragma pack(push, a, 2)
#pragma push_macro("S")
#define S(x) #x
#define J(a, b) a ## b
#define V(f, ...) f(0 __VA_OPT__(,) __VA_ARGS__, ## __VA_ARGS__) \
  __LINE__
#if defined(S) && (1 << 3 | 'a') / -2 % 3 != 0x10u ? __has_include("a.h") : 0
V(g, 1) J(a, 1) S("a\n" L'b') /* c */ 1.5e+3f // d
#elif 1
#error no
#else
#endif
)",
                                   "#line 9 \"b.c\"\n_Pragma(\"pack(1)\") __FILE__ __COUNTER__\n#ifdef "
                                   "A\n#undef A\n#endif\n#pragma once\n"};
                           },
                           {"#include_next", "#import", "#warning", "#elifndef", "pop_macro", "pop",
                            "%:%:", "\\\n", "\x95\\", "\\u00e9", "0b1", "0x1p-2", "'\\x"}});

const c::CompileOptions& strictOptions() {
    static const auto options = [] {
        c::CompileOptions made{.memory = {.globalBytes = 8192,
                                          .heapBytes = 8192,
                                          .stackBytes = 4096,
                                          .romBytes = 4096,
                                          .maxCallDepth = 64},
                               .requireFunctions = false,
                               .factoryBases = {"Actor"}};
        c::addStandardLibrary(made);
        return made;
    }();
    return options;
}

const c::CompileOptions& tolerantOptions() {
    static const auto options = [] {
        auto made = strictOptions();
        made.shareDeclarations = true;
        made.checkout = std::make_shared<c::CheckoutOptions>(c::CheckoutOptions{.toleratesOwnErrors = true});
        return made;
    }();
    return options;
}

/// Whether `main` returned. AddressSanitizer sees the arena as one block, so what lies around the guest's RAM
/// is compared.
bool runs(const c::Program& program, c::MachineOptions options, const Files& files) {
    constexpr std::size_t fenceBytes = 256;
    const auto entry = program.findFunction("main");
    if (!entry)
        return false;
    Arena arena(1 << 20);
    arena.allocate(fenceBytes);
    c::Machine machine(program, arena, c::Machine::create(program, arena, options));
    const auto after = arena.allocate(fenceBytes);
    const auto untouchable = [&] {
        const auto* bytes = reinterpret_cast<const char*>(arena.data());
        return std::string(bytes, fenceBytes)
            .append(bytes + after, fenceBytes)
            .append(machine.memory().peekBytes(program.memory.romStart(), program.memory.romBytes));
    };
    const auto before = untouchable();
    const c::RunSettings settings{.maxSteps = 2000};
    auto outcome = c::constructStatics(machine, settings);
    if (outcome.kind == c::Outcome::Kind::Returned)
        outcome = machine.start(*entry, {}, settings);
    require(untouchable() == before, "a guest writes only to its RAM");
    Diagnostics diagnostics;
    if (outcome.kind == c::Outcome::Kind::Trapped)
        diagnostics.add(outcome.trap);
    return explained(outcome.kind != c::Outcome::Kind::Trapped, diagnostics, files);
}

/// What does not compile is tried again as a checkout's source, where an error costs only its declaration.
bool compiles(FileId file, const Files& files) {
    Diagnostics diagnostics;
    auto program = c::compile({file}, files, strictOptions(), diagnostics);
    const bool isAccepted = explained(program != nullptr, diagnostics, files);
    if (!program)
        program = c::compile({file}, files, tolerantOptions(), diagnostics);
    if (program) {
        c::symbolsOf(*program);
        runs(*program, {.trackOrigins = true}, files);
    }
    return isAccepted;
}

void index(FileId file, std::string_view text) {
    const std::vector<c::DefinitionIndex::File> written{{file, "1@2", c::outlineDefinitions(text)}};
    for (const auto& definition : written[0].outline.definitions)
        require(definition.offset < text.size(), "a definition lies in its file");
    const auto read = c::readIndexCache(c::indexCacheText(written));
    require(read.size() == 1 && read[0].outline.definitions == written[0].outline.definitions,
            "the index's cache reads back");
    const auto empty = c::indexCacheText({});
    const auto lines = empty.substr(0, empty.find('\n') + 1).append(text);
    c::DefinitionIndex(c::readIndexCache(lines + c::indexCacheChecksum(lines))).sourcesDefining("main");
}

void scan(FileId file, std::string_view text, const Files& files) {
    index(file, text);
    c::commentAbove(text, text.size() / 2);
    const c::Outline outline({file}, {}, files, "N");
    c::StateTracer tracer(outline, {.variables = {"$->state", "state"},
                                    .setters = {{"go"}, {"may", 1, true}},
                                    .testers = {{"is"}},
                                    .dispatchers = {"each"},
                                    .startFlag = "first"});
    for (const auto& function : outline.functions())
        function.name == "main" ? tracer.traceStart(function) : tracer.trace(function);
    tracer.finish();
}

bool readsAsC(std::string_view input) {
    const c::Allowance::Lowered lowered(smallAllowance);
    Files files;
    const auto file = files.put("main.c", input);
    scan(file, input, files);
    const auto written = c::readVariables(file, files, {});
    for (const auto& variable : written->variables)
        require(variable.end <= written->tokens().size(), "a variable lies among the tokens");
    return compiles(file, files);
}

const Listed
    cSource({"c",
             readsAsC,
             [] {
                 return std::vector<std::string>{
                     R"(typedef struct P { int x : 3, : 0; union { float f; char s[4]; }; long long v[]; } P;
enum E { A, B = A + 2 } e;
static const P p = {.s = "ab", .x = -1}, *q = &p;
short t[][2] = {[1 ... 2] = {1, 2}, 3, sizeof(P)};
int (*table[])(void) = {0};
int main(void) { P l = (P){1, {2.5f}}; l.x += q->s[1]; return t[1][l.x & 1] ?: (char)l.f; }
)",
                     R"(#define LAST 2
int state;
/* Counts. */
static int sum(int n, ...) {
  __builtin_va_list l; __builtin_va_start(l, n);
  double v[n]; v[0] = __builtin_va_arg(l, double);
  return ({ __label__ out; void* to = &&out; goto *to; out: _Generic(*v, int: 1, default: 2); });
}
int old(a, b) char a; float b; { do a <<= 1; while (a > b && !a); return a; }
int main(void) {
  for (int i = 0; i < 3; i++)
    switch (state) { case 0: state = LAST; break; case 1 ... 2: state++; default: continue; }
  if (state == 1 || state != 2) state = sum(1, 2.0); else return old(1, 2.0);
}
)"};
             },
             {"__attribute__((packed))",
              "__attribute__((aligned(16)))",
              "_Alignas(",
              "_Alignof(",
              "typeof(",
              "__auto_type",
              "_Static_assert(",
              "_Bool",
              "unsigned",
              "long double",
              "extern",
              "inline",
              "asm(\"\")",
              "__builtin_offsetof(",
              "__builtin_alloca(",
              "__builtin_external(",
              "__func__",
              "L\"a\"",
              "go(",
              "is(",
              "each(",
              "N(",
              "#if 0\n",
              "#else\n",
              "#endif\n",
              "\nF 1 a.c\nI b.c\n2 0 int main\n"}});

bool readsAsCpp(std::string_view input) {
    const c::Allowance::Lowered lowered(smallAllowance);
    Files files;
    const auto file = files.put("main.cpp", input);
    scan(file, input, files);
    return compiles(file, files);
}

const Listed cppSource(
    {"cpp",
     readsAsCpp,
     [] {
         return std::vector<std::string>{
             R"(struct Actor { Actor(int n = 1) : n(n) {} virtual ~Actor() {} virtual int f() const = 0; int n; };
namespace a { class B : public Actor { public: B() {} int f() const override { return n; } static int s; mutable char m[2] = {1}; }; int B::s = 2; }
using namespace a;
B global;
int main() { Actor* p = new B[2]; int (Actor::*m)() const = &Actor::f; (p->*m)(); delete[] static_cast<B*>(p); B c = global; c = B(); }
)",
             R"(template <class T, int N = 2> struct V { T v[N]; T& operator[](int i); explicit operator bool() const { return N; } typedef T Item; };
template <class T, int N> T& V<T, N>::operator[](int i) { return v[i]; }
template <> struct V<char> { union { int a; float b; }; };
template <typename T> T most(const T& a, T b) { return a > b ? a : b; }
enum class E : short { A, B };
extern "C" { using P = void (*)(); }
int main() { V<V<int>> v{{{1, 2}}}; auto& r = v[0]; const decltype(r[1] + 1.f) x = most<int>(r[0], 3); if (int y = (int)E::B) return v ? x : y; }
)"};
     },
     {"friend",       "constexpr", "inline",   "nullptr",           "this",     "operator=", "operator->",
      "operator new", "= default", "= delete", "reinterpret_cast<", "sizeof(",  "alignas(",  "static_assert(",
      "[[a]]",        "final",     "private:", "while (",           "switch (", "goto",      "({",
      "})",           "...",       "volatile"}});

bool runsAsGuest(std::string_view input) {
    Files files;
    const auto file = files.put("main.c", GuestWriter(input, strictOptions().natives).program());
    static const auto narrowOptions = [] {
        auto made = strictOptions();
        made.preprocess.model = {2, true, 2, 8};
        return made;
    }();
    const auto mode = input.empty() ? 0 : input.back();
    Diagnostics diagnostics;
    const auto program = c::compile({file}, files, mode & 2 ? narrowOptions : strictOptions(), diagnostics);
    require(program != nullptr, "a generated program compiles: " + describe(diagnostics, files));
    return runs(*program, {.trackOrigins = (mode & 1) != 0}, files);
}

const Listed vm({"vm",
                 runsAsGuest,
                 [] { return std::vector<std::string>{"", std::string(64, '\0')}; },
                 {"%s", "%n", "%*d", "%.*f", "%#g", "%ls", "%a", "%p", "%[^a-z]", "%5c", "%lld", "%Lf",
                  "0x1p9", "1e999", "inf", "nan("}});

} // namespace
} // namespace diorama::fuzz
