#include "app/providers/klavis/provider.h"

#include "app/providers/klavis/decoder.h"
#include "app/providers/klavis/rules.h"
#include "app/providers/klavis/service.h"
#include "models/core/tr.h"

#include <QRegularExpression>
#include <QUrlQuery>

namespace sandscope::klavis {
namespace {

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
        return command({}, source, sandbox);
    }

    QString removalCommand(const Source &source, const Sandbox &sandbox) const override
    {
        return command("-X DELETE ", source, sandbox);
    }

private:
    QString command(const QString &method, const Source &source, const Sandbox &sandbox) const
    {
        const Request request = requestFor(sandbox.id, &sandbox);
        const QString url = quotedUrl(source, request.route, request.segments);
        if (url.isEmpty())
            return {};
        return "curl -sS " + method + R"(-H "Authorization: Bearer $KLAVIS_API_KEY" )" + url;
    }
};

} // namespace

const Provider &provider()
{
    static const KlavisProvider instance;
    return instance;
}

} // namespace sandscope::klavis
