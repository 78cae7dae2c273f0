#pragma once

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

#include <exception>
#include <memory>
#include <optional>

namespace diorama::editor {

/// Runs `work` on another thread, and hands its result to `done` on the window's, unless `owner` has gone.
/// The result is empty if it threw.
template <class Work, class Done>
void inBackground(QObject* owner, Work work, Done done) {
    QThreadPool::globalInstance()->start(
        [owner = QPointer(owner), work = std::move(work), done = std::move(done)] {
            const auto result = std::make_shared<std::optional<decltype(work())>>();
            try {
                result->emplace(work());
            } catch (const std::exception&) {
                result->reset();
            }
            QMetaObject::invokeMethod(QCoreApplication::instance(), [owner, done, result] {
                if (owner)
                    done(std::move(*result));
            });
        });
}

} // namespace diorama::editor
