// The least that a Qt window with a tree can cost.

#include <QApplication>
#include <QMainWindow>
#include <QTreeView>

#include <utility>

namespace {

class BareTree final : public QTreeView
{
protected:
    void paintEvent(QPaintEvent *event) override
    {
        QTreeView::paintEvent(event);
        if (!std::exchange(m_painted, true))
            qInfo("rows painted");
    }

private:
    bool m_painted = false;
};

} // namespace

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    QMainWindow window;
    window.setCentralWidget(new BareTree);
    window.resize(1200, 800);
    window.show();
    return QApplication::exec();
}
