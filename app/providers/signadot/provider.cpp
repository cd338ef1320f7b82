#include "app/providers/signadot/provider.h"

#include "app/providers/signadot/decoder.h"
#include "app/providers/signadot/routes.h"
#include "app/providers/signadot/rules.h"
#include "app/providers/signadot/service.h"
#include "models/core/printable.h"
#include "models/core/tr.h"

#include <QRegularExpression>

namespace sandscope::signadot {
namespace {

class SignadotProvider final : public Provider
{
public:
    QString id() const override { return QStringLiteral("signadot"); }
    QString title() const override { return QStringLiteral("Signadot"); }
    bool hasOrganisations() const override { return true; }

    QList<Pair> regions() const override
    {
        return {{Tr::tr("Signadot Cloud"), "https://api.signadot.com"}};
    }

    // Like the vendor's CLI, this drops whatever path was given.
    QUrl apiRoot(const QUrl &address) const override
    {
        QUrl root = address;
        root.setPath("/api/v2");
        return root;
    }

    std::unique_ptr<Service> connect(const Account &account, Clock &clock) const override
    {
        return std::make_unique<SignadotService>(account, clock);
    }

    bool recognises(const QList<QByteArray> &keys) const override
    {
        const auto has = [&keys](const char *key) { return keys.contains(key); };
        // A Kubernetes object has a spec and a status too.
        if (has("apiVersion"))
            return false;
        return has("routingKey") || has("spec") || has("explanation") || has("ready")
               || (has("status") && (has("name") || has("mode") || has("context")))
               || (has("mode") && has("context")) || (has("reason") && has("message"));
    }

    Result<SavedContent> readSaved(const json::Spans &objects, const QString &name,
                                   const Redactor &redactor) const override
    {
        const bool single = objects.size() == 1;
        Result<Listing> listing = decodeListing(objects, {}, [&](json::Value item) {
            return decodeSandbox(item, redactor, single ? name : QString());
        });
        if (!listing)
            return failure(listing.error());
        SavedContent content{std::move(*listing)};
        if (single) {
            if (auto explanation = decodeExplanation(objects.first(), std::nullopt, redactor))
                content.explanation = std::make_shared<const Explanation>(std::move(*explanation));
        }
        return content;
    }

    QString curlCommand(const Source &source, const Sandbox &sandbox) const override
    {
        // A saved reply does not say which organisation it came from.
        const QString unknownOrg = "SIGNADOT_ORG";
        const bool known = !source.org.isEmpty();
        QString url =
            quotedUrl(source, routes::Sandbox, {known ? source.org : unknownOrg, sandbox.id});
        if (url.isEmpty())
            return {};
        if (!known) {
            const QString variable = "\"$" + unknownOrg + u'"';
            url.replace(url.indexOf(unknownOrg), unknownOrg.size(),
                        url.startsWith(u'\'') ? u'\'' + variable + u'\'' : variable);
        }
        return R"(curl -sS -H "signadot-api-key: $SIGNADOT_API_KEY" )" + url;
    }

    QString removalCommand(const Source & /*source*/, const Sandbox &sandbox) const override
    {
        const QString endOfFlags = sandbox.id.startsWith(u'-') ? QStringLiteral("-- ") : QString();
        return "signadot sandbox delete " + endOfFlags + shellQuoted(sandbox.id);
    }

    QString routingHeader(const Sandbox &sandbox) const override
    {
        return sandbox.routingKey.isEmpty() ? QString()
                                            : "baggage: sd-routing-key=" + sandbox.routingKey;
    }

    QString dashboardUrl(const Sandbox &sandbox) const override
    {
        const Result<QString> path = Route{{}, "/sandbox/name/{}"}.fill({sandbox.id});
        const QString dashboard =
            qEnvironmentVariable("SIGNADOT_DASHBOARD_URL", "https://app.signadot.com");
        return path ? QUrl(dashboard).toString(QUrl::StripTrailingSlash) + *path : QString();
    }

    void assessTogether(QList<Entry> &entries) const override { addSharedReasons(entries); }

    QString sandboxInLink(const QUrl &link) const override
    {
        static const QRegularExpression dashboard("/sandbox/(?:name|id)/([^/]+)");
        static const QRegularExpression preview(R"(\A[^.]+?--([^.]+)\.preview\.)");
        const QRegularExpressionMatch page = dashboard.match(link.path());
        return (page.hasMatch() ? page : preview.match(link.host())).captured(1);
    }
};

} // namespace

const Provider &provider()
{
    static const SignadotProvider instance;
    return instance;
}

} // namespace sandscope::signadot
