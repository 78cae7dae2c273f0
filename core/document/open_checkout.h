#pragma once

#include "core/checkouts.h"

namespace diorama {

struct OpenedCheckout {
    /// It has `checkouts()`.
    const Engine* engine = nullptr;
    FileId root;
};

/// Empty unless this folder is the top of a checkout. `engine` may be empty, to let the files tell.
std::optional<OpenedCheckout> recogniseCheckout(FileId folder, std::string_view engine, Engines engines,
                                                const FileReader& files);
/// The nearest one that is this path, or holds it.
std::optional<OpenedCheckout> checkoutAround(FileId path, std::string_view engine, Engines engines,
                                             const FileReader& files);
/// `recogniseCheckout`, with an error that says why not.
std::optional<OpenedCheckout> openCheckout(FileId folder, std::string_view engine, Engines engines,
                                           const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama
