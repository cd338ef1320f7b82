#pragma once

#include <QStringList>

namespace sandscope {

/// One statement about a pod, freed from the layout that it came in.
struct PodLine
{
    QString text;
    QString pod;       ///< Empty where the text does not say.
    QString container; ///< The same.
};

/// Splits what `kubectl describe`, a table of events, YAML, JSON or prose says about pods. What
/// their authors wrote, such as labels, arguments and descriptions, is left out.
QList<PodLine> readPodText(const QString &text);

} // namespace sandscope
