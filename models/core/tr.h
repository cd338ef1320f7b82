#pragma once

#include <QCoreApplication>

namespace sandscope {

/// The translation context of strings that belong to no QObject.
///
/// In any context, a text with %n spells both of its English forms in brackets:
/// "%n sandbox(es) (is|are) ready".
struct Tr
{
    static QString tr(const char *text, const char *disambiguation = nullptr, int n = -1);
};

} // namespace sandscope
