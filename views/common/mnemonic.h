#pragma once

#include <QString>

class QMenu;

namespace sandscope {

/// Makes `title` the text of a new item of `menu`, whose key is its first letter that is still
/// free.
QString withMnemonic(QString title, const QMenu &menu);

} // namespace sandscope
