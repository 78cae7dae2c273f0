// A level reaches little of the checkout's sources that it needs. What it did not reach is noted in the
// cache, and the next time those functions and arrays are emptied before they are read. They keep their
// names, types and places, so all else compiles as before. A unit is read whole again as soon as one of them
// is reached.
#pragma once

#include "core/base/cache_file.h"
#include "core/base/layered_readers.h"
#include "core/c/syntax/tree.h"

namespace diorama::c {

/// A function or an array whose braces stand in one file, with no directive between them.
struct Omissible {
    /// As `Symbol::key`.
    std::string key;
    /// What is between the braces.
    Span inside;
    /// 0 for a function.
    std::uint32_t elementCount = 0;
};

struct Omissions {
    /// All that the unit read, and a hash of their bytes. Nothing here holds for other bytes.
    std::vector<FileId> files;
    std::uint64_t digest = 0;
    /// The keys that did not compile, which must be the same without what is omitted.
    std::string failures;
    /// By file and place.
    std::vector<Omissible> definitions;
    /// The uses of named numbers that are inside them, for `Program::constantUses`.
    std::vector<Spelling> constantUses;
};

/// Of a C unit that still has its tokens. By file and place.
std::vector<Omissible> omissibleIn(const Unit& unit, const FileReader& files);
std::vector<Spelling> constantUsesInside(const std::vector<Omissible>& definitions, const Unit& unit);

CacheName omissionsName(FileId source, const PreprocessOptions& options);
void storeOmissions(const CacheName& name, const Omissions& omissions);
/// With no files, if none were stored.
Omissions storedOmissions(const CacheName& name);

class WithOmissions : public ForwardingReader {
public:
    WithOmissions(const FileReader& files, const std::vector<Omissible>& omitted)
        : ForwardingReader(files), omitted_(omitted) {}
    Bytes read(FileId file) const override;

private:
    const std::vector<Omissible>& omitted_;
};

} // namespace diorama::c
