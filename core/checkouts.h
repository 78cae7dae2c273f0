#pragma once

#include "core/base/progress.h"
#include "core/engine.h"

namespace diorama {

struct CheckoutLevel {
    /// Unique in the checkout.
    std::string name;
    /// For people: its title, or what it is part of. May be empty.
    std::string description;
    /// The file or folder that opens it.
    FileId path;
};

/// Whether one of a checkout's behaviours, maps or classes runs in the preview.
struct Coverage {
    std::string name;
    /// The first thing that stops it, on one line; empty if it runs.
    std::string reason;
};

/// What an engine knows of the repositories that its users work in: a decompilation, or an SDK.
/// Stateless, so any thread may call it.
class Checkouts {
public:
    virtual ~Checkouts() = default;

    /// Whether this folder is the top of one. It looks at a few names only.
    virtual bool isRoot(FileId folder, const FileReader& files) const = 0;
    /// By name.
    virtual std::vector<CheckoutLevel> levels(FileId root, const FileReader& files) const = 0;
    /// Brings the cached index up to date, which `Engine::load` would otherwise do unseen.
    virtual void index(FileId /*root*/, const FileReader&, const Progress&) const {}
    /// Plays what the levels place, and gives the results by name. The project has a root, include paths and
    /// defines, and no files. With `names`, only those are tried.
    virtual std::vector<Coverage> coverage(const Project& project, std::span<const std::string> names,
                                           const FileReader& files, const Progress& progress,
                                           Diagnostics& diagnostics) const = 0;
};

} // namespace diorama
