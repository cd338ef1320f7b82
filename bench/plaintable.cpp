// The least that a Qt window can cost that shows the list: it fetches the org "still" and paints
// six of its fields as they came. It has no health, no order, no secrets and no other widget.

#include <QAbstractTableModel>
#include <QApplication>
#include <QMainWindow>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QThreadPool>
#include <QTreeView>

#include <simdjson.h>

#include <array>

namespace {

class PlainModel final : public QAbstractTableModel
{
public:
    void readMore(QNetworkReply &reply)
    {
        const qint64 length = reply.header(QNetworkRequest::ContentLengthHeader).toLongLong();
        const qsizetype known = m_body.size();
        m_body.reserve(length + qint64(simdjson::SIMDJSON_PADDING));
        m_body.resize(known + reply.bytesAvailable());
        reply.read(m_body.data() + known, m_body.size() - known);
    }

    void parse()
    {
        beginResetModel();
        simdjson::ondemand::document list =
            m_parser.iterate(m_body.constData(), size_t(m_body.size()), size_t(m_body.capacity()));
        // In the order of the text, which is the fastest.
        for (simdjson::ondemand::object item : list) {
            auto &[name, state, cluster, created, expires, message] = m_rows.emplace_back();
            created = item["createdAt"];
            name = item["name"];
            cluster = item["spec"]["cluster"];
            simdjson::ondemand::object status = item["status"];
            message = status["message"];
            bool ready = false;
            state =
                status["ready"].get(ready) == simdjson::SUCCESS && ready ? "Ready" : "Not ready";
            expires = status["scheduledDeleteTime"];
        }
        endResetModel();
    }

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : int(m_rows.size());
    }

    int columnCount(const QModelIndex & /*parent*/) const override { return Columns; }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const std::string_view text = m_rows.at(size_t(index.row())).at(size_t(index.column()));
        return role == Qt::DisplayRole ? QString::fromUtf8(text.data(), qsizetype(text.size()))
                                       : QVariant();
    }

private:
    static constexpr int Columns = 6;

    QByteArray m_body;
    simdjson::ondemand::parser m_parser; ///< It holds the rows' texts.
    std::vector<std::array<std::string_view, Columns>> m_rows;
};

class PlainTree final : public QTreeView
{
protected:
    void paintEvent(QPaintEvent *event) override
    {
        QTreeView::paintEvent(event);
        if (model() && model()->hasChildren())
            qInfo("rows painted");
    }
};

} // namespace

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    QThreadPool::globalInstance()->start([] { (void)QFontInfo(QApplication::font()).family(); });
    PlainModel model;
    QNetworkAccessManager manager;
    manager.setProxy(QNetworkProxy::NoProxy);
    QNetworkReply *reply = manager.get(QNetworkRequest(
        QUrl(qEnvironmentVariable("SIGNADOT_API_URL") + "/api/v2/orgs/still/sandboxes")));

    QMainWindow window;
    auto *tree = new PlainTree;
    tree->setUniformRowHeights(true);
    QObject::connect(reply, &QNetworkReply::readyRead, &model, [&] { model.readMore(*reply); });
    QObject::connect(reply, &QNetworkReply::finished, &model, [&] {
        model.parse();
        tree->setModel(&model);
    });
    window.setCentralWidget(tree);
    window.resize(1200, 800);
    window.show();
    return QApplication::exec();
}
