#pragma once

#include "views/common/banner.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace sandscope {

/// The settings of the user's own model, as typed.
struct ModelDraft
{
    QString address;
    QString model;
    int contextTokens = 0;
    QString caFile;
    bool allowPlainHttp = false;
    QString key;
    QString headers;
};

class ModelDialog final : public QDialog
{
    Q_OBJECT

public:
    ModelDialog(const ModelDraft &draft, QWidget *parent);

    ModelDraft draft() const;
    /// Fills the list of models. The first is chosen if none was.
    void offerModels(const QStringList &names);
    void showResult(Mark mark, const QString &text) { m_result->showMessage(mark, text); }

signals:
    void testRequested();
    void saveRequested();
    void removeRequested();

private:
    QLineEdit *m_address;
    QLineEdit *m_key;
    QComboBox *m_model;
    QSpinBox *m_context;
    QPlainTextEdit *m_headers;
    QLineEdit *m_caFile;
    QCheckBox *m_plainHttp;
    Banner *m_result = new Banner;
};

/// Shows the messages that are about to go to `host`, and reports once whether they may.
void askBeforeSending(QWidget *parent, const QString &sandbox, const QString &host,
                      const QString &messages, const std::function<void(bool)> &decided);

} // namespace sandscope
