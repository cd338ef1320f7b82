#pragma once

#include "app/providers/service.h"

namespace sandscope::klavis {

// Not every GET is harmless: /local-sandbox/{}/dump builds an archive.
inline const Route ListLocal{"GET", "/local-sandbox"};
inline const Route GetLocal{"GET", "/local-sandbox/{}"};
inline const Route ExecutionLogs{"GET", "/local-sandbox/{}/execution-logs"};
inline const Route ListHosted{"GET", "/sandbox"};
inline const Route GetHosted{"GET", "/sandbox/{}/{}"};

/// The route and the segments that name a sandbox. `listed` may be null.
Request requestFor(const QString &id, const Sandbox *listed);

class KlavisService final : public Service, private ExecutionReader
{
public:
    KlavisService(const Account &account, Clock &clock);

    QList<Snapshot::Section> sections() const override;
    void list(Snapshot::Section section, const QList<SandboxPtr> &known, Request::Lane lane,
              QObject *context, Callback<Listing> done) override;
    void get(const QString &id, const SandboxPtr &listed, Request::Lane lane, QObject *context,
             Callback<Listing> done) override;
    bool couldBeId(const QString &text) const override;
    bool getAddsToList() const override { return true; }
    ExecutionReader *executionReader() override { return this; }

private:
    void execution(const QString &id, const QString &name, qint64 cursor, QObject *context,
                   Callback<ExecutionOutput> done) override;
};

} // namespace sandscope::klavis
