#pragma once

#include "models/core/error.h"

#include <QObject>

namespace sandscope {

struct Secret
{
    enum class Kind { ApiKey, BearerToken };

    Kind kind = Kind::ApiKey;
    QString value;

    bool operator==(const Secret &) const = default;
};

/// Where a connection gets its secret from, each time that it sends a request.
class Credential
{
public:
    Credential() = default;
    virtual ~Credential() = default;
    Q_DISABLE_COPY_MOVE(Credential)

    virtual void obtain(QObject *context, Callback<Secret> done) = 0;

    /// The service refused the secret. Returns whether obtain() may now give another.
    virtual bool discard() { return false; }

    /// The secret, if it never changes.
    virtual std::optional<Secret> fixed() const { return std::nullopt; }
};

class FixedCredential final : public Credential
{
public:
    explicit FixedCredential(Secret secret);

    void obtain(QObject *context, Callback<Secret> done) override;
    std::optional<Secret> fixed() const override { return m_secret; }

private:
    Secret m_secret;
};

/// `text` without the spaces, line breaks and quotes that come with it when people paste it.
QString pastedText(const QString &text);

/// Also takes off a "Bearer " prefix or a header's name. An error never quotes the key.
Result<QString> pastedKey(const QString &text);

} // namespace sandscope
