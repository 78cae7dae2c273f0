#include "core/document/open_checkout.h"

#include "core/base/folders.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <utility>

namespace diorama {

std::optional<OpenedCheckout> recogniseCheckout(FileId folder, std::string_view engine, Engines engines,
                                                const FileReader& files) {
    if (!isFolder(folder))
        return std::nullopt;
    for (const auto* each : engines)
        if (each->checkouts() && (engine.empty() || equalsIgnoringCase(engine, each->describe().id)) &&
            each->checkouts()->isRoot(folder, files))
            return OpenedCheckout{each, folder};
    return std::nullopt;
}

std::optional<OpenedCheckout> checkoutAround(FileId path, std::string_view engine, Engines engines,
                                             const FileReader& files) {
    for (FileId below; path != below; below = std::exchange(path, FileId(path.folder())))
        if (auto checkout = recogniseCheckout(path, engine, engines, files))
            return checkout;
    return std::nullopt;
}

std::optional<OpenedCheckout> openCheckout(FileId folder, std::string_view engine, Engines engines,
                                           const FileReader& files, Diagnostics& diagnostics) {
    if (auto checkout = recogniseCheckout(folder, engine, engines, files))
        return checkout;
    std::vector<std::string> titles;
    for (const auto* each : engines)
        if (each->checkouts() && (engine.empty() || equalsIgnoringCase(engine, each->describe().id)))
            titles.push_back(each->describe().title);
    if (!isFolder(folder))
        diagnostics.error({folder}, "there is no such folder");
    else if (titles.empty() && !engine.empty())
        diagnostics.error({folder}, "the levels of {} are not kept in a checkout", engine);
    else
        diagnostics.error({folder}, "this folder is not the top of a checkout for {}",
                          joinList(titles, " or "));
    return std::nullopt;
}

} // namespace diorama
