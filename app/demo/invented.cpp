#include "app/demo/invented.h"

#include <QUuid>

namespace sandscope::demo {

QString inventedUuid(const QString &seed)
{
    return QUuid::createUuidV5({}, seed).toString(QUuid::WithoutBraces);
}

} // namespace sandscope::demo
