#pragma once

#include "models/core/error.h"

#include <QSet>
#include <QStringList>

class QJsonValue;

namespace sandscope {

/// Keeps secrets out of every output: by their place in a reply, and by value in free text.
class Redactor
{
public:
    static constexpr qsizetype ShortIdLength = 8;

    /// What stands in for a hidden value.
    static QString mask();

    /// A redactor that changes nothing, for when the user has asked to see everything.
    static Redactor revealing();

    /// `url` without its user info, query and fragment, or a full id in its path.
    static QString maskedUrl(const QString &url);

    /// An API key or a token, which is hidden however short it is.
    void addKey(const QString &key);
    /// An id of which only the beginning may be shown.
    void addId(const QString &id);
    void forgetIds();
    /// The secret values of one sandbox and, where it is a credential, its id.
    void addSecrets(const QStringList &values, const QString &id = {});

    QString scrub(QString text) const;
    Error scrub(Error error) const;
    /// Hides keys and ids only: a variable set to "production" must not hide that cluster.
    QString scrubName(QString text) const;

    /// `json` indented, with its secret fields masked and its free text scrubbed.
    QString maskedJson(const QByteArray &json) const;

private:
    void addValue(const QString &value);
    /// `text` without `values`, the keys and the ids.
    QString without(QString text, const QStringList &values) const;
    QJsonValue masked(const QJsonValue &value, const QString &parent, const QString &key) const;
    QJsonValue hidden(const QJsonValue &value) const;

    bool m_revealing = false;
    QStringList m_keys;
    QStringList m_values;
    QSet<QString> m_uuids;
    QStringList m_otherIds;
};

} // namespace sandscope
