// Compiling against a checkout: far more code than a level needs, some of it incomplete.
//
// A name that is reached is looked for in this order:
//   1. the sources given to `compile`, and `CompileOptions::fixedSymbols`;
//   2. the sources that `findSources` names for it;
//   3. natives, library sources and host data;
//   4. any other checkout source that has been read.
// If it is not found, or its definition does not compile, the program has a `Gap` there.
#pragma once

#include "core/c/preprocess/preprocessor.h"
#include "core/c/program.h"

#include <functional>

namespace diorama::c {

struct CheckoutOptions {
    /// Read at once. As with those that are found later, only what is reached is kept, their warnings are
    /// dropped, and they are parsed again only when a file that they read has changed.
    std::vector<FileId> sources;
    /// Takes `Function::name` or `Global::name`. Give nothing where the engine's own must win. May be empty.
    std::function<std::vector<FileId>(std::string_view name)> findSources;
    /// Changes `CompileOptions::preprocess` for one of the checkout's sources. May be empty.
    std::function<void(FileId source, PreprocessOptions&)> prepare;
    /// Whether an `#include` that cannot be found is one that the game's build makes, and reads as empty.
    /// It holds for every source. May be empty.
    std::function<bool(std::string_view written)> mayBeAbsent;
    /// An error in a source given to `compile` is a warning, and costs only what it is in, as in the
    /// checkout's own: the declaration, or the file if it cannot be preprocessed.
    bool toleratesOwnErrors = false;
    /// A native for a name that `CompileOptions::natives` lacks, or null. May be empty.
    std::function<const Native*(std::string_view name)> findNative;
};

} // namespace diorama::c
