#include "core/play/plotter.h"

#include "core/level/values.h"

#include <algorithm>
#include <cmath>

namespace diorama {

void Plotter::setFields(std::vector<std::string> fields) {
    fields_ = std::move(fields);
    object_.reset();
}

void Plotter::sample(const Session& session) {
    const auto& runtime = *session.runtime();
    std::vector<float> row(fields_.size(), NAN);
    if (std::ranges::binary_search(runtime.objects(session.arena()), *object_))
        for (std::size_t index = 0; index < row.size(); ++index)
            if (runtime.hasField(fields_[index]) || std::ranges::count(axisFields, fields_[index]) != 0)
                row[index] = static_cast<float>(
                    numberOf(runtime.field(session.arena(), *object_, fields_[index])).value_or(NAN));
    rows_.push_back(std::move(row));
    if (rows_.size() > mostFrames)
        rows_.pop_front();
    lastFrame_ = session.frame();
}

void Plotter::follow(const Timeline& timeline) {
    if (object_ && revision_ == timeline.revision() && timeline.frame() == lastFrame_ + 1)
        sample(timeline.session());
}

std::vector<Plot> Plotter::plots(const Timeline& timeline, ObjectId object) {
    if (fields_.empty())
        return {};
    const auto present = timeline.frame();
    if (object_ != object || revision_ != timeline.revision() || lastFrame_ != present) {
        object_ = object;
        revision_ = timeline.revision();
        rows_.clear();
        auto earlier = timeline.session().twin();
        Observer quiet;
        earlier.seek(std::max(present - std::min(present, mostFrames) + 1, earlier.adoptedAt()), quiet);
        for (sample(earlier); earlier.frame() < present && earlier.state() == Stop::EndOfFrame;
             sample(earlier))
            earlier.stepRecorded(quiet);
    }
    std::vector<Plot> plots;
    for (std::size_t index = 0; index < fields_.size(); ++index) {
        auto& plot = plots.emplace_back(Plot{fields_[index]});
        for (const auto& row : rows_)
            plot.values.push_back(row[index]);
    }
    return plots;
}

} // namespace diorama
