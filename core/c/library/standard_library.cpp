#include "core/c/library/standard_library.h"

#include "core/c/library/natives.h"

namespace diorama::c {
namespace {

Natives allNatives() {
    Natives natives;
    library::addBitNatives(natives);
    library::addCharacterNatives(natives);
    library::addConversionNatives(natives);
    library::addHeapNatives(natives);
    library::addMathNatives(natives);
    library::addOutputNatives(natives);
    library::addScanNatives(natives);
    library::addSortNatives(natives);
    library::addStringNatives(natives);
    library::addUtilityNatives(natives);
    for (const std::string name : {"memcpy", "memmove", "memset", "memcmp", "strcmp", "strlen", "printf",
                                   "abort", "abs", "fabs", "fabsf", "sqrt", "sqrtf", "rintf", "atexit"})
        natives["__builtin_" + name] = natives.at(name);
    return natives;
}

} // namespace

void addStandardLibrary(CompileOptions& options) {
    static const Natives natives = allNatives();
    options.natives.insert(natives.begin(), natives.end());
    options.librarySources.emplace_back(":/c/library/errno.c");
}

} // namespace diorama::c
