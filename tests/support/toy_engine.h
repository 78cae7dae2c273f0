// The smallest engine that can stand in for a real one.
//
// A `.toy` file has a line for each object: `ID TYPE X Y`, then any `NAME=VALUE`. `#` starts a comment line.
// A `.rules` file is its script, with lines of `NAME NUMBER`:
//   speed   how far each object walks right in a frame; object 0 also follows the pad and the puppet
//   kill    the frame in which object 1 dies
//   finish  the frame in which the program ends
//   fault   the frame that faults
//   layout  a runtime adopts a world only if this is the same
//   churn   how many more bytes its world has, all of whose pages change in each frame
#pragma once

#include "core/engine.h"

namespace diorama::test {

class ToyEngine : public Engine {
public:
    /// It recognises files that end in `.ID`.
    explicit ToyEngine(const std::string& id = "toy");

    const Description& describe() const override { return description_; }
    bool recognises(FileId path, const FileReader& files) const override;
    /// Related is the `.rules` file of the same name.
    Project locate(Project named, Reach reach, const FileReader& files,
                   Diagnostics& diagnostics) const override;
    std::optional<Level> read(const Project& project, const FileReader& files, const Level* previous,
                              Diagnostics& diagnostics) const override;
    Patches patch(const Level& level, const Edit& edit, const FileReader& files,
                  Diagnostics& diagnostics) const override;
    void check(const Level& level, const Survey* survey, Diagnostics& diagnostics) const override;
    /// `TYPE.txt` for each type, with the x of each of its objects.
    std::vector<Output> exportLevel(const Level& level, Diagnostics& diagnostics) const override;
    std::shared_ptr<const Runtime> load(const Level& level, const FileReader& files,
                                        const LoadOptions& options, Diagnostics& diagnostics) const override;
    /// To `.lower` only.
    std::optional<std::string> convert(FileId from, FileId to, const ConvertOptions&, const FileReader& files,
                                       Diagnostics& diagnostics) const override;
    std::optional<std::string> assemble(const Project& project, const AssembleOptions& options,
                                        const FileReader& files, Diagnostics& diagnostics) const override;

private:
    Description description_;
};

/// Just the one called "toy".
Engines toyEngines();

/// Of a `.toy` text and a `.rules` text that must both be right.
Level toyLevel(const std::string& objects);
std::shared_ptr<const Runtime> toyRuntime(const std::string& objects, const std::string& rules);

} // namespace diorama::test
