#include "app/providers/klavis/provider.h"

#include "app/providers/klavis/decoder.h"
#include "app/providers/klavis/rules.h"
#include "app/providers/klavis/service.h"
#include "models/core/printable.h"
#include "models/core/tr.h"

#include <QRegularExpression>
#include <QUrlQuery>

namespace sandscope::klavis {
namespace {

// Only a refusal for the rate is tried again: after any other failure the release may have
// happened.
constexpr QStringView Release = uR"(release() (
  : "${KLAVIS_API_KEY:?Set it to the key of this account}"
  for pause in 0 2 5 15; do
    sleep $pause
    reply=$(curl -sS -m 60 -w " HTTP %{http_code}" -X DELETE -H "Authorization: Bearer $KLAVIS_API_KEY" "$@")
    [ "${reply##* }" = 429 ] || break
  done
  printf %s "$reply" | tr -d "[:cntrl:]"; echo
  case ${reply##* } in 2??) ;; *) exit 1 ;; esac
))";

/// What tells this lease of a hosted sandbox from the next. Only a get returns it.
QString instanceId(const Sandbox &sandbox)
{
    const QUrl url(sandbox.parts.value(0).server().url);
    return sandbox.hosted ? QUrlQuery(url).queryItemValue("instance_id", QUrl::FullyDecoded)
                          : QString();
}

class KlavisProvider final : public Provider
{
public:
    QString id() const override { return QStringLiteral("klavis"); }
    QString title() const override { return QStringLiteral("Klavis"); }

    QList<Pair> regions() const override
    {
        return {{Tr::tr("US"), "https://api.klavis.ai"},
                {Tr::tr("EU"), "https://api.eu.klavis.ai"}};
    }

    // A path stays, since a gateway may need one.
    QUrl apiRoot(const QUrl &address) const override
    {
        static const QRegularExpression pastedRoute(R"((/api/v2|/(local-)?sandbox)?/*\z)");
        QUrl root = address;
        root.setPath(address.path().remove(pastedRoute));
        return root;
    }

    std::unique_ptr<Service> connect(const Account &account, Clock &clock) const override
    {
        return std::make_unique<KlavisService>(account, clock);
    }

    bool recognises(const QList<QByteArray> &keys) const override
    {
        return keys.contains("local_sandbox_id") || keys.contains("sandbox_id")
               || keys.contains("local_sandboxes") || keys.contains("sandboxes")
               || keys.contains("total_count");
    }

    Result<SavedContent> readSaved(const json::Spans &objects, const QString & /*name*/,
                                   const Redactor &redactor) const override
    {
        json::Spans items;
        for (const QByteArrayView object : objects) {
            const Result<json::Spans> local = listItems(object, LocalList);
            items += local ? *local : listItems(object, HostedList).value_or(json::Spans{object});
        }
        return decodeSandboxes(items, {}, redactor).map([](Listing &&listing) {
            return SavedContent{std::move(listing)};
        });
    }

    void assessTogether(QList<Entry> &entries) const override { addSharedServerErrors(entries); }

    Sandbox merged(const Sandbox &listed, const Sandbox &fetched) const override
    {
        return withFetched(listed, fetched);
    }

    QString sandboxInLink(const QUrl &link) const override
    {
        return QUrlQuery(link).queryItemValue("local_sandbox_id");
    }

    QString curlCommand(const Source &source, const Sandbox &sandbox) const override
    {
        const QString url = urlOf(source, sandbox);
        return url.isEmpty() ? url
                             : R"(curl -sS -H "Authorization: Bearer $KLAVIS_API_KEY" )" + url;
    }

    QString removalCommand(const Source &source, const Sandbox &sandbox) const override
    {
        const QString url = urlOf(source, sandbox);
        if (url.isEmpty())
            return {};
        const QString instance = QString::fromLatin1(QUrl::toPercentEncoding(instanceId(sandbox)));
        return "release " + url + (instance.isEmpty() ? QString() : "?instance_id=" + instance);
    }

    QString removalFunctions() const override { return Release.toString(); }

    QString removalCaution(const Source & /*source*/, const Sandbox &sandbox) const override
    {
        if (!sandbox.hosted || !instanceId(sandbox).isEmpty())
            return {};
        return Tr::tr("A hosted release with no instance_id cannot be guarded: run late, it ends "
                      "the lease of another run. Open the sandbox first, and copy again.");
    }

private:
    QString urlOf(const Source &source, const Sandbox &sandbox) const
    {
        // Its route needs the name of its server.
        if (sandbox.hosted && sandbox.idIsSecret)
            return {};
        const Request request = requestFor(sandbox.id, &sandbox);
        return quotedUrl(source, request.route, request.segments);
    }
};

} // namespace

const Provider &provider()
{
    static const KlavisProvider instance;
    return instance;
}

} // namespace sandscope::klavis
