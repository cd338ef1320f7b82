#pragma once

#include <QTabBar>

namespace sandscope {

/// Tabs as plain words, with a line under the one in front.
class TabBar final : public QTabBar
{
    Q_OBJECT

public:
    explicit TabBar(const QString &accessibleName);

    void showTab(int index, bool visible);

protected:
    QSize tabSizeHint(int index) const override;
    void paintEvent(QPaintEvent *event) override;

private:
    QFont boldFont() const;
};

} // namespace sandscope
