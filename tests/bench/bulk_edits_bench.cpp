// bench_bulk_edits ENGINE FOLDER: opens a starter level with 10,000 more placements, and edits them all at
// once with the calls that the editor makes.
#include "app/engines.h"
#include "bench/stopwatch.h"
#include "core/document/blocking.h"
#include "core/document/starter.h"
#include "core/document/workspace.h"
#include "core/level/edit_builders.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <malloc.h>

namespace diorama::bench {
namespace {

constexpr int side = 100;
constexpr int rounds = 3;
constexpr double nudge = 8;

const std::map<std::string_view, std::vector<std::string>> typesByEngine{
    {"opensnes", {"1", "2", "3"}},
    {"sm64", {"bhvHillsTree", "bhvYellowCoin", "bhvGoomba"}},
    {"papermario", {"Entity_BrickBlock", "Entity_YellowBlock", "Entity_SimpleSpring"}},
    {"galaxy", {"Scuttler", "Star", "Coin"}},
    {"srb2", {"300", "100", "800"}}};

void require(bool holds, std::string_view what, const Diagnostics& diagnostics = {}) {
    if (!holds || diagnostics.hasErrors())
        throw std::runtime_error(fmt::format("{} went wrong\n{}", what, describe(diagnostics, Documents())));
}

/// Much of the cost is the first touch of new memory. Whatever came after a closed level would be spared
/// that.
double secondsOf(auto&& work) {
    malloc_trim(0);
    return cpuSecondsOf(work);
}

double sumOfX(const Level& level) {
    double sum = 0;
    for (const auto& placement : level.placements)
        sum += placement.position.x;
    return sum;
}

class Crowd {
public:
    Crowd(std::string_view engine, std::string_view folder) {
        const auto& description = findEngine(builtInEngines(), engine)->describe();
        const auto manifest = writeStarter(description, std::string(folder), diagnostics_);
        require(manifest.has_value(), "writing the starter level", diagnostics_);
        request_.paths = {manifest->path()};
        open();
        const auto& types = typesByEngine.at(engine);
        Edit edit;
        for (int index = 0; index < side * side; ++index) {
            const int row = index / side;
            Vec3 position(64 + 16 * (index % side), 0, 0);
            position[description.dimensions == 3 && description.verticalAxis == 1 ? 2 : 1] = 16 * row;
            edit.adds.push_back(
                addEdit(*workspace_->level(), types[index % types.size()], position).adds.front());
        }
        all_ = workspace_->apply("Add", edit, diagnostics_).value_or(Selection());
        require(all_.size() == edit.adds.size() && workspace_->save(diagnostics_), "adding", diagnostics_);
    }

    void measure() {
        workspace_.reset();
        report("opening", secondsOf([&] { open(); }));
        const auto count = workspace_->level()->placements.size();
        // The second also merges with the first, and frees the level that was kept for undoing it.
        report("moving", std::max(move(), move()));
        report("deleting",
               secondsOf([&] { workspace_->apply("Delete", Edit{.removes = all_}, diagnostics_, {all_}); }));
        require(workspace_->level()->placements.size() == count - all_.size(), "deleting", diagnostics_);
        // Only the first finds its level kept.
        report("undoing", std::max(undo(), undo()));
        require(workspace_->level()->placements.size() == count && !workspace_->isUnsaved(), "undoing");
    }

private:
    void open() {
        workspace_ = Workspace::open(request_, engines_.all(), Reach::Related, diagnostics_);
        require(workspace_ != nullptr, "opening", diagnostics_);
    }

    double move() {
        const double goal = sumOfX(*workspace_->level()) + nudge * static_cast<double>(all_.size());
        const double seconds = secondsOf([&] {
            workspace_->apply("Nudge", moveEdit(*workspace_->level(), all_, {nudge, 0, 0}), diagnostics_,
                              {all_, "nudge"});
        });
        require(std::abs(sumOfX(*workspace_->level()) - goal) < 1, "moving", diagnostics_);
        return seconds;
    }

    double undo() {
        return secondsOf([&] { workspace_->undo(); });
    }

    BlockingEngines engines_{builtInEngines()};
    OpenRequest request_;
    Diagnostics diagnostics_;
    std::unique_ptr<Workspace> workspace_;
    Selection all_;
};

} // namespace
} // namespace diorama::bench

int main(int argc, char** argv) {
    using namespace diorama::bench;
    try {
        require(argc == 3 && typesByEngine.contains(argv[1]), "reading the arguments ENGINE FOLDER");
        Crowd crowd(argv[1], argv[2]);
        for (int round = 0; round < rounds; ++round)
            crowd.measure();
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
