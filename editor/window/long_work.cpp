#include "editor/window/long_work.h"

#include <QEventLoop>
#include <QProgressDialog>
#include <QTimer>

#include <future>
#include <thread>

namespace diorama::editor {
namespace {

using namespace std::chrono_literals;

std::vector<std::jthread>& cancelledThreads() {
    static std::vector<std::jthread> threads;
    return threads;
}

} // namespace

bool runLongWork(QWidget* window, const QString& activity, std::function<void(const std::stop_token&)> work) {
    std::packaged_task<void(const std::stop_token&)> task(std::move(work));
    auto result = task.get_future();
    std::jthread thread(std::move(task));
    const auto isDone = [&](auto patience) { return result.wait_for(patience) == std::future_status::ready; };
    QEventLoop waiting;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &waiting, [&] {
        if (isDone(0ms))
            waiting.quit();
    });
    if (!isDone(50ms)) {
        poll.start(10ms);
        QTimer::singleShot(450ms, &waiting, &QEventLoop::quit);
        waiting.exec(QEventLoop::ExcludeUserInputEvents);
    }
    if (!isDone(0ms)) {
        QProgressDialog progress(activity, "Cancel", 0, 0, window);
        progress.setWindowTitle("Diorama");
        progress.setWindowModality(Qt::ApplicationModal);
        QObject::connect(&progress, &QProgressDialog::canceled, &waiting, &QEventLoop::quit);
        progress.show();
        waiting.exec();
        if (progress.wasCanceled() || !isDone(0ms)) {
            thread.request_stop();
            cancelledThreads().push_back(std::move(thread));
            return false;
        }
    }
    result.get();
    return true;
}

void finishLongWork() {
    cancelledThreads().clear();
}

} // namespace diorama::editor
