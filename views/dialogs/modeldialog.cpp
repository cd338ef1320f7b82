#include "views/dialogs/modeldialog.h"

#include "views/common/textpane.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace sandscope {

ModelDialog::ModelDialog(const ModelDraft &draft, QWidget *parent)
    : QDialog(parent)
    , m_address(new QLineEdit(draft.address))
    , m_key(new QLineEdit(draft.key))
    , m_model(new QComboBox)
    , m_context(new QSpinBox)
    , m_headers(new QPlainTextEdit(draft.headers))
    , m_caFile(new QLineEdit(draft.caFile))
    , m_plainHttp(new QCheckBox(tr("Allow &plain HTTP to another computer, with no key")))
{
    setWindowTitle(tr("Your Own Model"));
    m_address->setPlaceholderText(QStringLiteral("http://localhost:8080/v1"));
    m_key->setEchoMode(QLineEdit::Password);
    m_key->setPlaceholderText(tr("Optional: goes into the system keychain"));
    m_model->setEditable(true);
    m_model->setEditText(draft.model);
    m_model->lineEdit()->setPlaceholderText(tr("Test lists the server's models"));
    m_context->setRange(0, std::numeric_limits<int>::max());
    m_context->setSingleStep(1024);
    m_context->setSuffix(tr(" tokens"));
    m_context->setValue(draft.contextTokens);
    m_headers->setPlaceholderText(tr("Optional: a line for each, as Name: value"));
    m_headers->setTabChangesFocus(true);
    m_headers->setFixedHeight(4 * fontMetrics().height());
    m_caFile->setPlaceholderText(tr("Optional: your company's root certificate"));
    m_plainHttp->setChecked(draft.allowPlainHttp);

    auto *form = new QFormLayout;
    const QList<std::pair<QString, QWidget *>> rows{
        {tr("&Address"), m_address},       {tr("API &key"), m_key},
        {tr("&Model"), m_model},           {tr("Conte&xt size"), m_context},
        {tr("Extra &headers"), m_headers}, {tr("CA &file"), m_caFile}};
    for (const auto &[title, field] : rows) {
        field->setAccessibleName(QString(title).remove(u'&'));
        form->addRow(title, field);
    }
    form->addRow(QString(), m_plainHttp);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    connect(buttons->addButton(tr("&Test"), QDialogButtonBox::ResetRole), &QPushButton::clicked,
            this, &ModelDialog::testRequested);
    if (!draft.address.isEmpty()) {
        connect(buttons->addButton(tr("&Remove"), QDialogButtonBox::ResetRole),
                &QPushButton::clicked, this, &ModelDialog::removeRequested);
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &ModelDialog::saveRequested);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *layout = new QVBoxLayout(this);
    layout->addWidget(new PlainLabel(tr("Any OpenAI-compatible server will do: llama.cpp, Ollama, "
                                        "a gateway or a hosted service. It is asked only when "
                                        "you press Explain."),
                                     PlainLabel::Wrapped));
    layout->addLayout(form);
    layout->addWidget(m_result);
    layout->addStretch();
    layout->addWidget(buttons);
    resize(fontMetrics().horizontalAdvance(u'0') * 72,
           sizeHint().height() + 3 * fontMetrics().height());
}

ModelDraft ModelDialog::draft() const
{
    return {m_address->text(),
            m_model->currentText().trimmed(),
            m_context->value(),
            m_caFile->text().trimmed(),
            m_plainHttp->isChecked(),
            m_key->text().trimmed(),
            m_headers->toPlainText().trimmed()};
}

void ModelDialog::offerModels(const QStringList &names)
{
    const QString typed = draft().model;
    m_model->clear();
    m_model->addItems(names);
    if (!typed.isEmpty())
        m_model->setEditText(typed);
}

void askBeforeSending(QWidget *parent, const QString &sandbox, const QString &host,
                      const QString &messages, const std::function<void(bool)> &decided)
{
    auto *dialog = new QDialog(parent);
    dialog->setWindowTitle(ModelDialog::tr("Send to Your Model?"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto *text = new TextPane(ModelDialog::tr("Messages to send"));
    text->useFixedFont();
    text->setText(messages);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(ModelDialog::tr("&Send"), QDialogButtonBox::AcceptRole);
    auto *layout = new QVBoxLayout(dialog);
    layout->addWidget(new PlainLabel(
        ModelDialog::tr("These messages about %1 will go to %2. Known secrets and common shapes of "
                        "keys are masked, but names, addresses and other secrets can remain. You "
                        "are asked once for each host.")
            .arg(sandbox, host),
        PlainLabel::Wrapped));
    layout->addWidget(text, 1);
    layout->addWidget(buttons);
    buttons->button(QDialogButtonBox::Cancel)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::finished, parent,
                     [decided](int result) { decided(result == QDialog::Accepted); });
    const QFontMetrics metrics = dialog->fontMetrics();
    dialog->resize(metrics.horizontalAdvance(u'0') * 100, metrics.height() * 32);
    dialog->open();
}

} // namespace sandscope
