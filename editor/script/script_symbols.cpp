#include "editor/script/script_symbols.h"

#include "editor/script/background.h"
#include "editor/script/present_span.h"

namespace diorama::editor {

Span ScriptSymbols::placeOf(const Symbol& symbol) const {
    return files_ ? presentSpan(symbol.span, *files_, *open_.files()) : symbol.span;
}

bool ScriptSymbols::refresh() {
    const auto& analysis = open_.preview().analysis();
    if (isGathering_ || !analysis.runtime || analysis.runtime == runtime_)
        return !isGathering_;
    isGathering_ = true;
    runtime_ = analysis.runtime;
    inBackground(
        this, [runtime = runtime_] { return std::make_shared<const SymbolIndex>(runtime->symbols()); },
        [this, files = analysis.surveyFiles](std::optional<std::shared_ptr<const SymbolIndex>> index) {
            isGathering_ = false;
            if (index) {
                index_ = std::move(*index);
                files_ = files;
            }
            Q_EMIT changed();
        });
    return false;
}

} // namespace diorama::editor
