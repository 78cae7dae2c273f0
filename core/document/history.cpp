#include "core/document/history.h"

#include <algorithm>
#include <set>

namespace diorama {
namespace {

std::set<FileId> filesOf(const Patches& patches) {
    std::set<FileId> files;
    for (const auto& patch : patches)
        files.insert(patch.span.file);
    return files;
}

bool differ(const Bytes& left, const Bytes& right) {
    return (left ? std::string_view(*left) : "") != (right ? std::string_view(*right) : "");
}

} // namespace

bool History::apply(std::string name, const Patches& patches, Diagnostics& diagnostics, StepOptions options) {
    beginGesture(std::move(name), std::move(options));
    const bool applied = updateGesture(patches, diagnostics);
    commitGesture();
    return applied;
}

void History::beginGesture(std::string name, StepOptions options) {
    commitGesture();
    gesture_ = {{std::move(name), std::move(options.mergeKey), std::move(options.selection)},
                documents_.snapshot()};
}

bool History::updateGesture(const Patches& patches, Diagnostics& diagnostics) {
    forgetIfOutOfStep();
    if (!gesture_)
        return false;
    auto& other = gesture_->step.other;
    swapWithDocuments(other);
    auto inverse = documents_.apply(patches, diagnostics);
    if (inverse)
        other = std::move(*inverse);
    else
        swapWithDocuments(other);
    revision_ = documents_.revision();
    return inverse.has_value();
}

void History::commitGesture(std::optional<Selection> selectionAfter) {
    forgetIfOutOfStep();
    if (!gesture_)
        return;
    auto [step, base] = std::move(*gesture_);
    gesture_.reset();
    const auto files = filesOf(step.other);
    if (std::ranges::none_of(
            files, [&, &old = *base](FileId file) { return differ(documents_.read(file), old.read(file)); }))
        return;
    step.after = std::move(selectionAfter).value_or(step.before);
    undone_.clear();
    if (!mergeBase_ || done_.back().mergeKey != step.mergeKey) {
        mergeBase_ = step.mergeKey.empty() ? nullptr : base;
        done_.push_back(std::move(step));
        return;
    }
    auto& merged = done_.back();
    for (const auto file : files)
        merged.other.push_back({{file}});
    merged.other = patchesBackTo(*mergeBase_, merged.other);
    merged.after = std::move(step.after);
    if (merged.other.empty()) {
        done_.pop_back();
        endMerging();
    }
}

void History::cancelGesture() {
    forgetIfOutOfStep();
    if (gesture_)
        swapWithDocuments(gesture_->step.other);
    gesture_.reset();
}

std::optional<Restored> History::undo() {
    return travel(done_, undone_, &Step::before);
}

std::optional<Restored> History::redo() {
    return travel(undone_, done_, &Step::after);
}

std::vector<std::string> History::stepNames() const {
    std::vector<std::string> names;
    if (!inStep())
        return names;
    std::ranges::transform(done_, std::back_inserter(names), &Step::name);
    std::transform(undone_.rbegin(), undone_.rend(), std::back_inserter(names), std::mem_fn(&Step::name));
    return names;
}

void History::record(std::string name, std::function<void()> swap, Selection selection) {
    commitGesture();
    endMerging();
    undone_.clear();
    done_.push_back(
        {.name = std::move(name), .before = selection, .after = selection, .swap = std::move(swap)});
}

void History::reload(FileId file) {
    cancelGesture();
    std::map<FileId, Bytes> ours;
    for (const auto member : documents_.editedMembers(file))
        ours[member] = documents_.read(member);
    ours[file] = documents_.read(file);
    documents_.reload(file);
    revision_ = documents_.revision();
    Patches back;
    for (const auto& [own, bytes] : ours)
        if (auto patch = touches(own) ? difference(own, documents_.read(own), bytes) : std::nullopt)
            back.push_back(std::move(*patch));
    if (back.empty())
        return;
    endMerging();
    undone_.clear();
    done_.push_back({.name = fmt::format("Reload {}", file.name()), .other = std::move(back)});
}

void History::forgetIfOutOfStep() {
    if (inStep())
        return;
    done_.clear();
    undone_.clear();
    gesture_.reset();
    endMerging();
    revision_ = documents_.revision();
}

void History::swapWithDocuments(Patches& patches) {
    // These came from the documents as they are now, so they cannot be refused.
    Diagnostics none;
    patches = documents_.apply(patches, none).value();
    revision_ = documents_.revision();
}

Patches History::patchesBackTo(const DocumentSnapshot& base, const Patches& touched) const {
    std::set<FileId> seen;
    Patches patches;
    for (const auto& patch : touched) {
        const auto file = patch.span.file;
        if (!seen.insert(file).second)
            continue;
        if (auto back = difference(file, documents_.read(file), base.read(file)))
            patches.push_back(std::move(*back));
    }
    return patches;
}

std::optional<Restored> History::travel(std::vector<Step>& from, std::vector<Step>& to,
                                        Selection Step::* selection) {
    const bool wasInGesture = inGesture();
    cancelGesture();
    if (wasInGesture || from.empty())
        return std::nullopt;
    endMerging();
    auto& step = to.emplace_back(std::move(from.back()));
    from.pop_back();
    if (!step.other.empty())
        swapWithDocuments(step.other);
    if (step.swap)
        step.swap();
    return Restored{step.name, step.*selection, step.other.empty() ? Span() : step.other.front().span};
}

bool History::touches(FileId file) const {
    const auto patchesIt = [&](const Step& step) {
        return std::ranges::any_of(step.other, [&](const Patch& patch) { return patch.span.file == file; });
    };
    return std::ranges::any_of(done_, patchesIt) || std::ranges::any_of(undone_, patchesIt);
}

} // namespace diorama
