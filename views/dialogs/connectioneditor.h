#pragma once

#include "models/domain/sandbox.h"
#include "views/common/banner.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace sandscope {

struct ProviderChoice
{
    QString id;
    QString title;
    QList<Pair> regions; ///< Titles and addresses.
    bool hasOrganisations = false;
};

/// A connection as the user typed it.
struct ConnectionDraft
{
    QString id; ///< Empty for a new one.
    QString name;
    QString provider;
    QString address;
    QString org;
    QString caFile;
    QString key; ///< Empty to keep the one that it has.
    bool hasKey = false;
};

/// The form of one connection. It closes only when told that the connection was saved.
class ConnectionEditor final : public QDialog
{
    Q_OBJECT

public:
    ConnectionEditor(QList<ProviderChoice> providers, const ConnectionDraft &draft,
                     QWidget *parent);

    ConnectionDraft draft() const;
    void showResult(Mark mark, const QString &text) { m_result->showMessage(mark, text); }
    /// The first is taken, unless the user has named one.
    void offerOrganisations(const QStringList &names);

signals:
    void testRequested();
    void saveRequested();

private:
    void showProvider();
    void showRegion();

    QList<ProviderChoice> m_providers;
    QString m_id;
    QFormLayout *m_form;
    QComboBox *m_provider;
    QComboBox *m_region;
    QLineEdit *m_address;
    QLineEdit *m_key;
    QComboBox *m_org;
    QLineEdit *m_name;
    QLineEdit *m_caFile;
    Banner *m_result = new Banner;
};

} // namespace sandscope
