#include "app/net/authorities.h"

#include "app/net/request.h"
#include "models/core/tr.h"

#include <QDir>

namespace sandscope {
namespace {

using Certificates = QList<QSslCertificate>;

// Parsing a bundle takes longer than most requests, so each content is parsed once.
Result<Certificates> certificatesIn(const QString &path)
{
    static QHash<QByteArray, Certificates> parsed;
    QFile file(path);
    const QByteArray data = file.open(QIODevice::ReadOnly) ? file.read(16 * MiB) : QByteArray();
    if (!parsed.contains(data)) {
        const QSsl::EncodingFormat format = data.contains("-----BEGIN") ? QSsl::Pem : QSsl::Der;
        parsed.insert(data, QSslCertificate::fromData(data, format));
    }
    if (Certificates certificates = parsed.value(data); !certificates.isEmpty())
        return certificates;
    const QString why = file.isOpen() ? Tr::tr("it holds no certificate") : file.errorString();
    return failure(Error::Kind::Local, Tr::tr("The CA file %1 cannot be used: %2.").arg(path, why),
                   Tr::tr("Choose a PEM or DER certificate file."));
}

Certificates certificatesUnder(const QString &folder)
{
    static QHash<QString, Certificates> read;
    if (!read.contains(folder)) {
        Certificates &certificates = read[folder];
        for (const QFileInfo &file : QDir(folder).entryInfoList(QDir::Files))
            certificates += certificatesIn(file.filePath()).value_or(Certificates());
    }
    return read.value(folder);
}

} // namespace

Result<Certificates> extraAuthorities(const QString &caFile, const QProcessEnvironment &environment)
{
    Result<Certificates> all = caFile.isEmpty() ? Certificates() : certificatesIn(caFile);
    if (!all)
        return all;
    if (const QString file = environment.value("SSL_CERT_FILE"); !file.isEmpty())
        *all += certificatesIn(file).value_or(Certificates());
    const QString folders = environment.value("SSL_CERT_DIR");
    for (const QString &folder : folders.split(QDir::listSeparator(), Qt::SkipEmptyParts))
        *all += certificatesUnder(folder);
    return all;
}

} // namespace sandscope
