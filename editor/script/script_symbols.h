#pragma once

#include "editor/model/open_level.h"
#include "editor/script/symbol_index.h"

namespace diorama::editor {

/// The names of the last scripts that compiled. They are gathered on another thread, and only when asked for.
class ScriptSymbols : public QObject {
    Q_OBJECT

public:
    explicit ScriptSymbols(OpenLevel& open) : open_(open) {}

    /// Perhaps of an earlier version, or empty.
    const std::shared_ptr<const SymbolIndex>& index() const { return index_; }
    /// Where a symbol of the index stands in the files as they are now.
    Span placeOf(const Symbol& symbol) const;
    /// True if the index is the newest already. Otherwise `changed` will follow.
    bool refresh();

Q_SIGNALS:
    void changed();

private:
    OpenLevel& open_;
    std::shared_ptr<const SymbolIndex> index_ = std::make_shared<SymbolIndex>();
    std::shared_ptr<const Runtime> runtime_;
    SharedFiles files_;
    bool isGathering_ = false;
};

} // namespace diorama::editor
