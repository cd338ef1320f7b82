#pragma once

#include "models/domain/snapshot.h"

#include <QLineEdit>

class QStringListModel;

namespace sandscope {

/// The filter box. It completes the term being typed, and offers the recent filters when empty.
class FilterEdit final : public QLineEdit
{
    Q_OBJECT

public:
    FilterEdit();

    /// Where the values of completions come from.
    void setFleet(const Fleet &fleet) { m_fleet = fleet; }

    const QStringList &recent() const { return m_recent; }
    void setRecent(const QStringList &recent) { m_recent = recent; }

    /// Adds the term in place of others of its field, or takes it out if it is there.
    void toggleTerm(const QString &term);
    bool hasTerm(const QString &term) const;

signals:
    /// The user wants to go on to the rows.
    void accepted();

protected:
    void focusInEvent(QFocusEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;

private:
    QString termBeforeCursor() const;
    void offer(const QStringList &choices);
    void complete(const QString &choice);
    void remember();

    Fleet m_fleet;
    QStringList m_recent;
    QStringListModel *m_choices = nullptr;
    QCompleter *m_completer = nullptr;
};

} // namespace sandscope
