#pragma once

#include "models/domain/finding.h"
#include "models/domain/health.h"

#include <QIcon>

namespace sandscope {

/// Each has an outline and a sign of its own, so that none depends on colour.
enum class Mark {
    Failed,
    Degraded,
    Starting,
    Unknown,
    Ok,
    Stale,
    Info,
    Watched,
    Unproven,
    Explained
};

Mark markOf(Health health);
Mark markOf(Severity severity);
QColor markColour(Mark mark, const QPalette &palette);

/// As high as a line of the widget's text, at the scale of its screen.
QPixmap markPixmap(Mark mark, const QColor &colour, const QWidget &widget);
QPixmap markPixmap(Mark mark, const QWidget &widget);
int markSize(const QWidget &widget);

/// For a tray, it carries the state of what is watched as a `badge`.
QIcon applicationIcon(std::optional<Mark> badge = {});

} // namespace sandscope
