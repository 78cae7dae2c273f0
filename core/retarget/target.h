#pragma once

#include "core/base/system/process.h"
#include "core/retarget/source.h"

namespace diorama::retarget {

/// The level that receives the objects. It changes only in memory. One thread uses it at a time.
class Target {
public:
    /// With no `path`, the engine's starter level. Null, with an error, if it cannot be read.
    static std::unique_ptr<Target> open(const Engine& engine, const std::string& path,
                                        Diagnostics& diagnostics);

    const Description& description() const { return workspace_->engine().describe(); }
    /// As it was opened.
    const Level& base() const { return *workspace_->gestureLevel(); }
    const std::vector<KnownType>& types() const { return types_; }
    /// The starter's own objects, which make way. A level that the user named keeps all of its own.
    const Selection& replaced() const { return replaced_; }
    /// Null if it places none.
    const Placement* playerStart() const;

    /// An edit of `base()`, in place of the one before. False, with an error, if the engine refuses it.
    bool tryEdit(const Edit& edit, Diagnostics& diagnostics);
    const Workspace& workspace() const { return *workspace_; }

    /// The edited level, as files for `folder`, with `level.diorama` first.
    std::vector<Output> copyFor(FileId folder, Diagnostics& diagnostics) const;
    /// Where the starter is while this lives; empty for any other level.
    std::string temporaryFolder() const { return temporary_ ? temporary_->path() : ""; }

private:
    Target() = default;

    std::optional<TemporaryFolder> temporary_;
    std::unique_ptr<Workspace> workspace_;
    std::vector<KnownType> types_;
    Selection replaced_;
};

} // namespace diorama::retarget
