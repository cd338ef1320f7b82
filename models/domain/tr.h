#pragma once

#include <QCoreApplication>

namespace sandscope {

/// The translation context of strings that belong to no QObject.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(Sandscope)
};

} // namespace sandscope
