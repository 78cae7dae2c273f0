#include "editor/window/long_work.h"

#include "editor/window/level_files.h"

#include <QEventLoop>
#include <QLabel>
#include <QMessageBox>
#include <QProgressDialog>
#include <QTimer>

#include <future>
#include <mutex>
#include <thread>

namespace diorama::editor {
namespace {

using namespace std::chrono_literals;

/// The last report of work on another thread.
class Gauge {
public:
    void set(std::string_view what, std::size_t done, std::size_t total) {
        const std::scoped_lock lock(mutex_);
        what_ = what;
        done_ = static_cast<int>(done);
        total_ = static_cast<int>(total);
    }

    void showIn(QProgressDialog& dialog, const QString& activity) {
        std::unique_lock lock(mutex_);
        const auto label = total_ == 0 ? activity : QString::fromStdString(what_) + "…";
        const auto [done, total] = std::pair(done_, total_);
        // A modal dialog handles events as it takes a value, and so may come here again.
        lock.unlock();
        dialog.setLabelText(label);
        dialog.setMaximum(total);
        if (total != 0)
            dialog.setValue(done);
    }

private:
    std::mutex mutex_;
    std::string what_;
    int done_ = 0;
    int total_ = 0;
};

std::vector<std::jthread>& cancelledThreads() {
    static std::vector<std::jthread> threads;
    return threads;
}

} // namespace

bool runLongWork(QWidget* window, const QString& activity, std::function<void(const std::stop_token&)> work) {
    return runMeasuredWork(window, activity,
                           [work = std::move(work)](const Progress& progress) { work(progress.stop); });
}

bool runMeasuredWork(QWidget* window, const QString& activity, std::function<void(const Progress&)> work) {
    const auto gauge = std::make_shared<Gauge>();
    std::packaged_task<void(const std::stop_token&)> task(
        [gauge, work = std::move(work)](const std::stop_token& stop) {
            work({[&](std::string_view what, std::size_t done, std::size_t total) {
                      gauge->set(what, done, total);
                  },
                  stop});
        });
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
        progress.findChild<QLabel*>()->setTextFormat(Qt::PlainText);
        progress.setWindowModality(Qt::ApplicationModal);
        QObject::connect(&progress, &QProgressDialog::canceled, &waiting, &QEventLoop::quit);
        progress.setAutoReset(false);
        QObject::connect(&poll, &QTimer::timeout, &progress, [&] { gauge->showIn(progress, activity); });
        progress.show();
        waiting.exec();
        if (progress.wasCanceled() || !isDone(0ms)) {
            thread.request_stop();
            cancelledThreads().push_back(std::move(thread));
            return false;
        }
    }
    // An exception must not reach Qt's event loop, which would end the program.
    try {
        result.get();
        return true;
    } catch (const std::exception& failure) {
        const bool isMemory = dynamic_cast<const std::bad_alloc*>(&failure) != nullptr;
        QMessageBox box(window);
        fillBox(box, activity + " failed.",
                isMemory ? "There is not enough memory."
                         : QString("A mistake in Diorama itself: ") + failure.what(),
                Severity::Error);
        box.exec();
        return false;
    }
}

void finishLongWork() {
    cancelledThreads().clear();
}

} // namespace diorama::editor
