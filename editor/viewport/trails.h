#pragma once

#include "editor/model/open_level.h"

#include <QColor>

class QPainter;

namespace diorama {
class Forecaster;
struct Forecast;
} // namespace diorama

namespace diorama::editor {

class ScenePainter;

/// Where objects go: in a run, around the present frame and before an edit; while stopped, in the first
/// seconds of play.
class Trails : public QObject {
    Q_OBJECT

public:
    static constexpr QColor presentInk{255, 255, 235};
    static constexpr QColor formerInk{255, 150, 60};

    Trails(OpenLevel& open, QObject* parent);
    ~Trails() override;

    void paint(QPainter& painter, ScenePainter& scene) const;
    /// Of the selection, while stopped.
    const std::vector<Forecast>& forecasts() const { return forecasts_; }
    /// What the forecasts take for granted. Empty if they show nothing.
    QString caption() const;

Q_SIGNALS:
    void changed();

private:
    void askAgain();

    OpenLevel& open_;
    /// What was last asked for.
    std::shared_ptr<const Runtime> runtime_;
    Selection subjects_;
    /// Earlier ones were for another selection.
    std::uint32_t firstRequest_ = 0;
    std::vector<Forecast> forecasts_;
    std::unique_ptr<Forecaster> forecaster_;
};

} // namespace diorama::editor
