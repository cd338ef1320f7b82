#include "models/core/tr.h"

#include <QLocale>
#include <QRegularExpression>
#include <QTranslator>

namespace sandscope {
namespace {

/// Qt picks a plural form only through a translator, even in the language of the source.
class EnglishPlurals final : public QTranslator
{
public:
    using QTranslator::QTranslator;

    bool isEmpty() const override { return false; }

    QString translate(const char * /*context*/, const char *source, const char * /*disambiguation*/,
                      int n) const override
    {
        if (n < 0)
            return {};
        static const QRegularExpression forms(R"(\((?|()(e?s)|([^()|]*)\|([^()|]*))\))");
        return QString::fromUtf8(source)
            .replace(forms, n == 1 ? QStringLiteral("\\1") : QStringLiteral("\\2"))
            .replace("%n", QLocale(QLocale::English).toString(n));
    }
};

void installEnglishPlurals()
{
    QCoreApplication::installTranslator(new EnglishPlurals(QCoreApplication::instance()));
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(installEnglishPlurals)

QString Tr::tr(const char *text, const char *disambiguation, int n)
{
    return QCoreApplication::translate("Sandscope", text, disambiguation, n);
}

} // namespace sandscope
