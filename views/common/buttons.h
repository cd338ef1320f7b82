#pragma once

#include <QPushButton>

namespace sandscope {

/// A push button that triggers an action, and is enabled when the action is.
class ActionButton final : public QPushButton
{
    Q_OBJECT

public:
    enum Look {
        Plain,
        Primary, ///< In the accent colour, for the main action of a pane.
        Link,    ///< Only its text, to stand in a line of text.
    };

    ActionButton(QAction *action, const QString &title, Look look = Plain);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Look m_look;
};

} // namespace sandscope
