#include "models/core/displaywidth.h"

#include <algorithm>
#include <cwchar>

namespace sandscope {

qsizetype displayWidth(QStringView text)
{
    qsizetype width = text.size();
#ifndef Q_OS_WIN
    if (std::ranges::any_of(text, [](QChar letter) { return letter.unicode() > 0x7f; })) {
        width = 0;
        // For a letter that it does not know, wcwidth() gives -1.
        for (const uint code : text.toUcs4())
            width += std::abs(wcwidth(wchar_t(code)));
    }
#endif
    return width;
}

QString padded(const QString &text, qsizetype columns)
{
    return text + QString(std::max<qsizetype>(columns - displayWidth(text), 0), u' ');
}

} // namespace sandscope
