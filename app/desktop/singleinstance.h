#pragma once

#include <QJsonObject>
#include <QLocalServer>
#include <QLockFile>

namespace sandscope::gui {

/// Lets a later start hand its request to the copy that is running, over a socket of the user's.
class SingleInstance final : public QObject
{
    Q_OBJECT

public:
    /// Only copies with the same `identity` find each other. It may hold secrets.
    explicit SingleInstance(const QStringList &identity);

    /// Returns true once a running copy has taken `request`. Otherwise this copy is on its own, and
    /// takes the requests of later ones unless a copy that does not answer holds that place.
    bool handOver(const QJsonObject &request);

signals:
    void requested(const QJsonObject &request);

private:
    void accept();

    QString m_name;
    QLockFile m_lock;
    QLocalServer m_server;
};

} // namespace sandscope::gui
