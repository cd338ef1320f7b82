#include "models/domain/incidentid.h"

#include <QCryptographicHash>

namespace sandscope {

QString incidentId(const Cause &cause)
{
    const QString rest = cause.place + u'\n' + cause.signature;
    const QByteArray digest = QCryptographicHash::hash(rest.toUtf8(), QCryptographicHash::Sha256);
    return cause.id + u'-' + QString::fromLatin1(digest.first(4).toHex());
}

} // namespace sandscope
