#include "models/core/redactor.h"
#include "tests/support/fixtures.h"
#include "tests/support/isolation.h"

#include <QJsonDocument>
#include <QRandomGenerator>

using namespace sandscope;
using namespace sandscope::test;

namespace {

QString randomText(QRandomGenerator &random, const QString &alphabet, int least, int most)
{
    QString text;
    for (int left = random.bounded(least, most + 1); left > 0; --left)
        text += alphabet.at(random.bounded(int(alphabet.size())));
    return text;
}

/// Secrets are made of these letters and the text around them is not, so any that is left leaked.
QString randomSecret(QRandomGenerator &random)
{
    return randomText(random, "XYZ", 8, 12);
}

Redactor knowing(const QStringList &values)
{
    Redactor redactor;
    redactor.addSecrets(values);
    return redactor;
}

/// With an asterisk for each mask.
QString brief(QString text)
{
    return text.replace(Redactor::mask(), "*");
}

} // namespace

class RedactorTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { isolate(); }

private slots:
    void everySecretPlaceIsMasked_data()
    {
        QTest::addColumn<QJsonObject>("json");
        QTest::addColumn<QString>("keyName");
        QTest::newRow("signadot") << signadotWithCanaries() << "FORK_TOKEN";
        QTest::newRow("klavis") << klavisWithCanaries() << "access_token";
    }

    void everySecretPlaceIsMasked()
    {
        QFETCH(QJsonObject, json);
        QFETCH(QString, keyName);
        const Subject subject = subjectOf(json);
        Redactor redactor;
        subject.sandbox().addSecretsTo(redactor);
        const QString masked = redactor.maskedJson(subject.sandbox().raw);
        VERIFY_LACKS(masked, "canary");
        VERIFY_LACKS(masked, LocalId.sliced(9).toString());
        VERIFY_HAS(masked, keyName);
        const QString revealed = Redactor::revealing().maskedJson(subject.sandbox().raw);
        QCOMPARE(QJsonDocument::fromJson(revealed.toUtf8()).object(), json);
    }

    void placesAreMaskedWhateverTheirType_data()
    {
        QTest::addColumn<QByteArray>("json");
        for (const char *json : {"{'auth_data':'4711'}", "{'metadata':[{'pin':4711}]}",
                                 "{'env':[{'name':'A','value':4711}]}", "{'env':{'A':'4711'}}",
                                 "{'env':['A=4711']}", "{'patch':'4711'}", "{'params':{'a':4711}}",
                                 "{'server_urls':{'a':'https://h/?id=4711'}}"})
            QTest::newRow(json) << jsonBytes(json);
    }

    void placesAreMaskedWhateverTheirType()
    {
        QFETCH(QByteArray, json);
        VERIFY_HAS(Redactor().maskedJson(json), Redactor::mask());
        VERIFY_LACKS(Redactor().maskedJson(json), "4711");
    }

    void urls()
    {
        QCOMPARE(brief(Redactor::maskedUrl("https://me:p@ss@h/mcp/?a=b#c")), "https://*@h/mcp/?*");
        QCOMPARE(Redactor::maskedUrl("https://h/" + LocalId.toString()), "https://h/7c1f09ab…");
        QCOMPARE(Redactor::maskedUrl("https://h/a@b"), "https://h/a@b");
    }

    void ordinaryWordsStay()
    {
        const Redactor redactor = knowing({"true", "production"});
        QCOMPARE(brief(redactor.scrub(QString("true in production"))), "true in *");
        QCOMPARE(redactor.scrubName("production"), "production");
    }

    void keysAndIdsGoFromFreeText()
    {
        Redactor redactor;
        redactor.addKey("sk-12");
        redactor.addId(LocalId.toString());
        const QString other = demo::inventedUuid("other");
        QCOMPARE(brief(redactor.scrub("sk-12 " + LocalId.toString().toUpper() + u' ' + other)),
                 "* 7C1F09AB… " + other);
    }

    void aValueIsFoundByLineAndAsJson()
    {
        const Redactor redactor = knowing({"first line\n  second line"});
        QCOMPARE(brief(redactor.scrub(QString("<second line>"))), "<*>");
        QCOMPARE(brief(redactor.scrub(QString("<first line\\n  second line>"))), "<*>");
    }

    void aValueInsideAKeyOrAnIdLeavesNoRest()
    {
        Redactor redactor = knowing({"project-1", LocalId.left(13).toString()});
        redactor.addKey("sk-project-1-0123456789");
        redactor.addId(LocalId.toString());
        QCOMPARE(brief(redactor.scrub(QString("sk-project-1-0123456789"))), "*");
        VERIFY_LACKS(redactor.scrub(LocalId.toString()), LocalId.right(12).toString());
    }

    void noLetterOfASecretSurvives()
    {
        for (quint32 seed = 0; seed < 2000; ++seed) {
            QRandomGenerator random(seed);
            const QString first = randomSecret(random);
            // One holds the first, and one begins where the first ends.
            const QStringList secrets{first, first + u'Z', first.right(4) + randomSecret(random)};
            const QStringList forms = secrets + QStringList{first + secrets.last().sliced(4)};
            Redactor redactor = knowing(secrets.first(2));
            redactor.addKey(secrets.last());

            QString text;
            QString expected;
            for (int i = 0; i < 5; ++i) {
                const QString words = randomText(random, "ab \n\"\\%1é", 1, 6);
                text += words + forms.at(random.bounded(4));
                expected += words;
            }
            QCOMPARE(redactor.scrub(text).remove(Redactor::mask()), expected);
        }
    }
};

QTEST_GUILESS_MAIN(RedactorTest)
#include "tst_redactor.moc"
