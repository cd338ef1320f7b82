#include "tests/support/isolation.h"
#include "views/fleet/linecache.h"

#include <QPainter>
#include <QTest>

using namespace sandscope;

class LineCacheTest final : public QObject
{
    Q_OBJECT

public:
    static void initMain() { test::isolate(); }

private slots:
    // One cache serves every case, so a line that it wrongly took for known would show.
    void aLineIsElidedAsQtWouldElideIt()
    {
        QImage image(1, 1, QImage::Format_RGB32);
        QPainter painter(&image);
        LineCache cache;
        const QString text = "pr-482-checkout";
        for (const bool bold : {false, true}) {
            QFont font = painter.font();
            font.setBold(bold);
            painter.setFont(font);
            for (const Qt::TextElideMode elision : {Qt::ElideRight, Qt::ElideMiddle}) {
                for (int width = 0; width < 200; width += 3) {
                    QCOMPARE(cache.line(painter, text, width, elision).text(),
                             painter.fontMetrics().elidedText(text, elision, width));
                }
            }
        }
    }

    void markupStaysText()
    {
        QImage image(1, 1, QImage::Format_RGB32);
        const QPainter painter(&image);
        const QString text = "<b>bold</b>";
        QCOMPARE(qRound(LineCache().line(painter, text, 500, Qt::ElideRight).size().width()),
                 painter.fontMetrics().horizontalAdvance(text));
    }
};

QTEST_MAIN(LineCacheTest)
#include "tst_linecache.moc"
