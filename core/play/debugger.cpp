#include "core/play/debugger.h"

#include <utility>

namespace diorama {

void Debugger::setListener(std::function<void()> listener) {
    const std::scoped_lock lock(mutex_);
    listener_ = std::move(listener);
}

void Debugger::beginFrame(std::uint32_t frame) {
    const std::scoped_lock lock(mutex_);
    frame_ = frame;
    released_ = false;
}

bool Debugger::isParked() const {
    const std::scoped_lock lock(mutex_);
    return parked_;
}

void Debugger::resume() {
    const std::scoped_lock lock(mutex_);
    parked_ = false;
    wake_.notify_all();
}

void Debugger::letGo() {
    const std::scoped_lock lock(mutex_);
    released_ = true;
    parked_ = false;
    wake_.notify_all();
}

} // namespace diorama
