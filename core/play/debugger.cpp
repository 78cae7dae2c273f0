#include "core/play/debugger.h"

#include "core/play/debugger_tracker.h"

#include <utility>

namespace diorama {

Debugger::Debugger() : tracker_(std::make_unique<Tracker>(*this)) {}

Debugger::~Debugger() = default;

void Debugger::setListener(std::function<void()> listener) {
    const std::scoped_lock lock(mutex_);
    listener_ = std::move(listener);
}

void Debugger::beginFrame(std::uint32_t frame, DebuggedRun run) {
    {
        const std::scoped_lock lock(mutex_);
        isLetGo_ = false;
        pause_.reset();
    }
    tracker_->beginFrame(frame, std::move(run));
}

void Debugger::endFrame(const Diagnostics& diagnostics) {
    tracker_->endFrame(diagnostics);
}

Tracker* Debugger::tracker() {
    return tracker_->isInFrame() ? tracker_.get() : nullptr;
}

void Debugger::configure(DebugSettings settings) {
    const std::scoped_lock lock(mutex_);
    orders_.settings = std::make_shared<const DebugSettings>(std::move(settings));
}

bool Debugger::isParked() const {
    const std::scoped_lock lock(mutex_);
    return isParked_;
}

std::shared_ptr<const Pause> Debugger::pause() const {
    const std::scoped_lock lock(mutex_);
    return isParked_ || (pause_ && pause_->reason == Pause::Reason::Trap) ? pause_ : nullptr;
}

void Debugger::aim(DebugStep step) {
    const std::scoped_lock lock(mutex_);
    aimed_ = step;
}

void Debugger::resume() {
    const std::scoped_lock lock(mutex_);
    orders_.replacesStep = true;
    orders_.step = std::exchange(aimed_, std::nullopt);
    isParked_ = false;
    wake_.notify_all();
}

void Debugger::letGo() {
    const std::scoped_lock lock(mutex_);
    orders_.replacesStep = true;
    orders_.step = aimed_ = std::nullopt;
    isLetGo_ = true;
    isParked_ = false;
    wake_.notify_all();
}

Debugger::Orders Debugger::takeOrders() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(orders_, {});
}

bool Debugger::isLetGo() const {
    const std::scoped_lock lock(mutex_);
    return isLetGo_;
}

void Debugger::announce() {
    std::unique_lock lock(mutex_);
    const auto listener = listener_;
    lock.unlock();
    if (listener)
        listener();
}

void Debugger::park(std::shared_ptr<const Pause> pause, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (isLetGo_)
        return;
    pause_ = std::move(pause);
    isParked_ = true;
    lock.unlock();
    announce();
    lock.lock();
    wake_.wait(lock, stop, [this] { return !isParked_; });
    isParked_ = false;
    pause_.reset();
    lock.unlock();
    announce();
}

void Debugger::showTrap(std::shared_ptr<const Pause> pause) {
    {
        const std::scoped_lock lock(mutex_);
        pause_ = std::move(pause);
    }
    announce();
}

} // namespace diorama
