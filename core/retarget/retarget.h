// Takes a level's objects to another engine. The target's own code places and exports them, so nothing here
// knows an engine.
#pragma once

#include "core/retarget/report.h"
#include "core/retarget/target.h"
#include "core/retarget/type_map.h"

namespace diorama::retarget {

// rules.cpp

/// With keys in place of titles, the usual scale and view where it has none, and a rule for each placed type.
/// Those are guessed if it has no rules at all. Nothing, with an error, if it does not fit these levels.
std::optional<TypeMap> completed(TypeMap map, const Source& source, const Target& target,
                                 Diagnostics& diagnostics);
/// What a rule sets on each new object.
std::vector<Field> fieldsOf(const TypeRule& rule, const Level& target, Diagnostics& diagnostics);
/// For `TypeRule::note`, so that a map of numbers can be read.
std::string noteFor(const TypeRule& rule, const Source& source, std::span<const KnownType> targetTypes);

// placing.cpp

/// Edits the target, in place of any earlier call. `map` is completed.
std::optional<Report> placeObjects(const Source& source, const TypeMap& map, Target& target,
                                   Diagnostics& diagnostics);

// result.cpp

struct Result {
    Report report;
    /// The target's export, the new level in `level/`, the report, and a record of them all.
    std::vector<Output> outputs;
    FileId manifest;
    /// Untouched since an earlier export wrote them, and no part of this one.
    std::vector<FileId> stale;
};

/// It writes nothing. It refuses if the outputs would replace anything in `folder` but an earlier result that
/// is as it was written.
std::optional<Result> retargetLevel(const Source& source, const TypeMap& map, Target& target, FileId folder,
                                    Diagnostics& diagnostics);
/// Once the outputs are written. A level that reads a whole folder would take these for its own.
void removeStale(const Result& result);

/// Where an export keeps its type map.
FileId typeMapIn(FileId folder, const Description& from, const Description& to);

} // namespace diorama::retarget
