#include "exporters/tiled/recheck.h"

#include "core/base/layered_readers.h"
#include "core/base/text_file.h"
#include "exporters/tiled/allowance.h"

#include <algorithm>

namespace diorama::tiled {
namespace {

/// The patched text without the objects that no patch is in or next to. An object goes with all that lies
/// before the next, such as its comma, so the last of a list stays. So do those whose templates must be
/// counted.
std::string abridged(const Map& before, const Patches& patches, std::string_view after,
                     Allowances& allowances) {
    std::vector<const Patch*> order;
    for (const auto& patch : patches)
        if (patch.span.file == before.file)
            order.push_back(&patch);
    std::sort(order.begin(), order.end(),
              [](const Patch* left, const Patch* right) { return left->span < right->span; });
    std::string text;
    auto next = order.begin();
    // In the text before the patches, and how much they have added up to there.
    std::int64_t passed = 0, growth = 0;
    std::size_t copied = 0;
    for (const auto& layer : before.layers) {
        for (std::size_t index = 0; index + 1 < layer.objects.size(); ++index) {
            const auto& object = layer.objects[index];
            const auto cut =
                spanBetween(before.file, object.span.offset, layer.objects[index + 1].span.offset);
            // In JSON, a layer's objects may come after those of the layers in it.
            if (cut.offset < passed)
                continue;
            passed = cut.end();
            for (; next != order.end() && (*next)->span.end() < cut.offset; ++next)
                growth += std::ssize((*next)->text) - (*next)->span.length;
            if ((next != order.end() && (*next)->span.offset <= cut.end()) ||
                !object.templatePath.value.empty())
                continue;
            const auto start = static_cast<std::size_t>(cut.offset + growth);
            text += after.substr(copied, start - copied);
            copied = start + cut.length;
            allowances.objects.take(cut);
            allowances.properties.take(cut, object.properties.size());
            allowances.text.take(cut, cut.length);
        }
    }
    return text += after.substr(copied);
}

} // namespace

bool staysReadable(const Map& before, const Patches& patches, const FileReader& files) {
    Diagnostics unheard;
    const auto after = readTextFile(before.file, files, unheard);
    if (!after)
        return false;
    Allowances allowances;
    const MadeFiles shorter(files, before.file, abridged(before, patches, *after, allowances));
    return readMap(before.file, shorter, allowances, unheard).has_value();
}

} // namespace diorama::tiled
