#pragma once

#include "editor/model/open_level.h"

#include <QScrollArea>

class QLabel;
class QVBoxLayout;

namespace diorama::editor {

class HitboxCanvas;

/// The shapes of the selected type: to drag, as numbers, and with where each number comes from.
class HitboxPanel : public QScrollArea {
public:
    explicit HitboxPanel(OpenLevel& open);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void layOut(const std::string& type, const Look& look);
    void addDimension(QVBoxLayout& form, const std::string& type, const Look& look, std::size_t shape,
                      std::size_t index);

    OpenLevel& open_;
    HitboxCanvas* canvas_;
    QLabel* placeholder_;
    QWidget* numbers_ = nullptr;
    QString key_;
    std::vector<std::function<void(const Look&)>> updates_;
};

} // namespace diorama::editor
