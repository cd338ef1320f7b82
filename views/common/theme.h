#pragma once

#include "models/domain/health.h"

#include <QPalette>

namespace sandscope {

enum class Theme { System, Light, Dark };

/// `systemIsDark` covers desktops whose preference Qt's platform theme does not pick up.
void applyTheme(Theme theme, bool systemIsDark);

bool isDark(const QPalette &palette);
QColor healthColour(Health health, const QPalette &palette);
/// For links, and for what is in front or comes first.
QColor accentColour(const QPalette &palette);
/// For text of second rank, which still has to be easy to read.
QColor mutedColour(const QPalette &palette);
/// For the thin lines between parts of a pane.
QColor ruleColour(const QPalette &palette);
QColor blend(const QColor &base, const QColor &tint, float amount);

} // namespace sandscope
