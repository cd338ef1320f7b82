#pragma once

#include "models/domain/diagnosis.h"

#include <QPixmap>

namespace sandscope {

/// One hop of the chain as a pill, with a line to the hop after it unless it is the last.
QPixmap hopPixmap(const Hop &hop, bool isLast, const QWidget &widget);

/// The whole chain in words, for a screen reader.
QString hopsText(const QList<Hop> &hops);

} // namespace sandscope
