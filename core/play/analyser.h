#pragma once

#include "core/engine.h"
#include "core/play/timeline.h"

namespace diorama {

/// A level as it was at one time.
struct Version {
    std::shared_ptr<const Level> level;
    SharedFiles files;
    /// Only the act and the area count.
    LoadOptions options;
    /// The versions that one drag, or one burst of typing, goes through have the same.
    std::uint32_t edit = 0;
};

/// Compiles, surveys and checks the versions of a level, and keeps the last that compiled.
class Analyser {
public:
    explicit Analyser(const Engine& engine) : engine_(engine) {}

    /// `running` may be null; the new runtime will be asked to adopt its world.
    void compile(Version version, const Runtime* running, const std::stop_token& stop);
    /// Of the version that was compiled last.
    std::shared_ptr<const Analysis> analyse(const std::stop_token& stop);
    /// The last analysis, with this as its only problem.
    std::shared_ptr<const Analysis> failure(std::string_view reason) const;

    const Version& newest() const { return newest_; }
    /// Its runtime is null if no version has compiled.
    const Compiled& lastGood() const { return lastGood_; }
    bool wasCancelled() const { return wasCancelled_; }

private:
    const Engine& engine_;
    Version newest_;
    Diagnostics compiling_;
    bool scriptsFailed_ = false;
    bool wasCancelled_ = false;
    Compiled lastGood_;
    std::shared_ptr<const Analysis> analysis_ = std::make_shared<Analysis>();
};

} // namespace diorama
