// The driver, for tests of the script editor.
#pragma once

#include "gui/any_engine.h"

#include <QTextBlock>

namespace diorama::test {

class ScriptDriver : public AnyEngine {
public:
    using AnyEngine::AnyEngine;

    /// Opens a script with the cursor just before the first `text` in it, or just after.
    bool goToText(const QString& file, const QString& wanted, bool after = false) const {
        const auto path = "game/" + file.toStdString();
        const auto offset = text(path).find(wanted.toStdString());
        if (offset != std::string::npos)
            Q_EMIT level().sourceRequested(
                {FileId(path), static_cast<std::uint32_t>(offset + (after ? wanted.size() : 0))});
        QTest::qWait(20);
        return offset != std::string::npos;
    }
    /// With no paint between the letters, which without a graphics card is most of a test's time.
    static void type(std::string_view letters) {
        QTest::keyClicks(QApplication::focusWidget(), QString::fromUtf8(letters.data(), std::ssize(letters)));
    }
    QString fileShown() const { return QString::fromStdString(std::string(script().file().name())); }
    QString lineShown() const { return script().textCursor().block().text().trimmed(); }
    QPoint atCursor() const {
        return script().viewport()->mapTo(window.get(), script().cursorRect().center() + QPoint(2, 0));
    }
    QAbstractButton* button(const QString& name) const {
        for (auto* each : window->findChildren<QAbstractButton*>())
            if (each->isVisible() && (each->accessibleName() == name || each->text() == name))
                return each;
        return nullptr;
    }
};

} // namespace diorama::test
