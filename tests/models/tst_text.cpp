#include "models/core/interned.h"
#include "models/core/text.h"

#include <QRandomGenerator>
#include <QTest>

using namespace sandscope;

class TextTest : public QObject
{
    Q_OBJECT

private slots:
    void internedTextIsTheSameText()
    {
        // The last two are "é" and the text that its bytes spell in Latin-1.
        const QStringList letters{"a", "B", " ", QString(QChar(0)), "😀", "é", "Ã©"};
        QRandomGenerator random(1);
        for (int round = 0; round < 50000; ++round) {
            QString text;
            for (int length = random.bounded(5); length > 0; --length)
                text += letters.at(random.bounded(letters.size()));
            QCOMPARE(interned(text), text);
            QCOMPARE(interned(text.toStdString()), text);
        }
    }

    void aRepeatedTextStaysSharedAmongIds()
    {
        const std::string_view word = "Deployment";
        interned(word);
        const QString first = interned(word);
        for (int id = 0; id < 20000; ++id)
            interned(std::to_string(id));
        QVERIFY(interned(word).isSharedWith(first));
    }

    void joiningSkipsWhatIsEmpty()
    {
        QCOMPARE(joined({"", "a", "", "b", ""}, ", "), "a, b");
        QCOMPARE(joined({"", ""}, ", "), "");
    }
};

QTEST_APPLESS_MAIN(TextTest)
#include "tst_text.moc"
