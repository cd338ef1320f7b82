#include "app/providers/credential.h"

#include "models/core/async.h"

namespace sandscope {

FixedCredential::FixedCredential(Secret secret)
    : m_secret(std::move(secret))
{}

void FixedCredential::obtain(QObject *context, Callback<Secret> done)
{
    post(context, [done = std::move(done), secret = m_secret] { done(secret); });
}

} // namespace sandscope
