// Runs the add-ons' Lua files as the game does when it loads them.
#pragma once

#include "plugins/srb2/definitions/scripts.h"
#include "plugins/srb2/lua/game/bridge.h"
#include "plugins/srb2/lua/game/sources.h"

namespace diorama::srb2::lua {

class Loader {
public:
    /// `scripts` are for `dofile`.
    Loader(Definitions& definitions, const std::vector<Script>& scripts, Diagnostics& diagnostics);

    void load(const Script& script);
    /// The states that this SOC has given an action of Lua's take its present function.
    void bindActions(const Script& soc);
    /// After the last script.
    std::shared_ptr<const Image> finish();

    Sources& sources() { return sources_; }
    /// These are for the functions that a script calls as it loads.
    void runFile(std::string_view path);
    Value takeSlot(std::string_view name);
    void addHook(Hook hook, std::int32_t type, Value function);
    std::optional<std::int32_t> declareAction(std::string_view name);
    /// The number of the action that it is, or else of a name in brackets.
    std::int32_t actionFor(Value function);
    void print(std::string text);
    void noteEndOfFile() { ended_ = bridge_.vm.where().file; }
    /// What the running line does is something that SOC cannot say, or that the preview does not run.
    void noteOtherContent(std::string what);
    void noteNotRun(const std::string& what);

private:
    /// Leaves its results on the stack.
    void run(const Script& script);
    /// An error in the work is a warning, and a limit is the image's fault.
    template <class Work>
    void guard(const Script& script, Work work);
    void warnOf(const Error& error);
    void readRamps();

    Definitions& definitions_;
    const std::vector<Script>& scripts_;
    Diagnostics& diagnostics_;
    Arena arena_;
    std::shared_ptr<Image> image_;
    Outline outline_;
    Bridge bridge_;
    Sources sources_;
    std::size_t package_ = 0;
    /// Of the text that has been compiled.
    std::size_t pieces_ = 0;
    FileId ended_;
    std::set<Span> noted_, notRun_;
};

/// Warns of the functions that the preview lacks, and of names that nothing has defined.
void reviewNames(Bridge& bridge, const Outline& outline, std::set<Span>& warned, Diagnostics& diagnostics);

} // namespace diorama::srb2::lua
