#pragma once

#include <QPushButton>

namespace sandscope {

/// Says whose model Explain asks, and opens a menu to choose.
class ModelChooser final : public QPushButton
{
    Q_OBJECT

public:
    /// `setUp` ends the menu.
    explicit ModelChooser(QAction *setUp);

    /// It hides while there is no choice, which an empty `provider` says.
    void showChoice(const QString &provider, bool own);

signals:
    void chosen(bool own);

private:
    QAction *m_provider;
    QAction *m_own;
};

} // namespace sandscope
