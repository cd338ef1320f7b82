#include "views/dialogs/connectioneditor.h"

#include "views/dialogs/prompts.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace sandscope {

ConnectionEditor::ConnectionEditor(QList<ProviderChoice> providers, const ConnectionDraft &draft,
                                   QWidget *parent)
    : QDialog(parent)
    , m_providers(std::move(providers))
    , m_id(draft.id)
    , m_form(new QFormLayout)
    , m_provider(new QComboBox)
    , m_region(new QComboBox)
    , m_address(new QLineEdit)
    , m_key(new QLineEdit)
    , m_org(new QComboBox)
    , m_name(new QLineEdit(draft.name))
    , m_caFile(new QLineEdit(draft.caFile))
{
    setWindowTitle(m_id.isEmpty() ? tr("Add a Connection") : tr("Edit the Connection"));
    for (const ProviderChoice &provider : std::as_const(m_providers))
        m_provider->addItem(provider.title, provider.id);
    m_provider->setCurrentIndex(std::max(m_provider->findData(draft.provider), 0));
    m_provider->setEnabled(m_id.isEmpty());
    m_key->setEchoMode(QLineEdit::Password);
    m_key->setPlaceholderText(draft.hasKey ? tr("Leave empty to keep the key")
                                           : tr("Goes into the system keychain"));
    m_org->setEditable(true);
    m_org->setEditText(draft.org);
    m_org->lineEdit()->setPlaceholderText(tr("Found from the key"));
    m_name->setPlaceholderText(tr("Optional"));
    m_caFile->setPlaceholderText(tr("Optional: your company's root certificate"));
    auto *browse = new QPushButton(tr("Browse…"));
    browse->setAutoDefault(false);
    auto *caRow = new QHBoxLayout;
    caRow->addWidget(m_caFile, 1);
    caRow->addWidget(browse);

    const QList<std::pair<QString, QWidget *>> rows{
        {tr("&Provider"), m_provider}, {tr("&Region"), m_region},    {tr("&Address"), m_address},
        {tr("API &key"), m_key},       {tr("&Organisation"), m_org}, {tr("&Name"), m_name}};
    for (const auto &[title, field] : rows) {
        field->setAccessibleName(QString(title).remove(u'&'));
        m_form->addRow(title, field);
    }
    m_caFile->setAccessibleName(tr("CA file"));
    m_form->addRow(tr("CA file"), caRow);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    QPushButton *test = buttons->addButton(tr("&Test"), QDialogButtonBox::ResetRole);
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(m_form);
    layout->addWidget(m_result);
    layout->addStretch();
    layout->addWidget(buttons);

    connect(m_provider, &QComboBox::currentIndexChanged, this, &ConnectionEditor::showProvider);
    connect(m_region, &QComboBox::currentIndexChanged, this, &ConnectionEditor::showRegion);
    connect(browse, &QPushButton::clicked, this, [this] {
        askForFiles(this, tr("Choose a CA File"),
                    [this](const QStringList &paths) { m_caFile->setText(paths.first()); });
    });
    connect(test, &QPushButton::clicked, this, &ConnectionEditor::testRequested);
    connect(buttons, &QDialogButtonBox::accepted, this, &ConnectionEditor::saveRequested);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    showProvider();
    if (!draft.address.isEmpty()) {
        const QString origin = QUrl(draft.address).adjusted(QUrl::RemovePath).toString();
        const int region = m_region->findData(origin);
        m_region->setCurrentIndex(region < 0 ? m_region->count() - 1 : region);
        m_address->setText(draft.address);
    }
    m_key->setFocus();
    resize(fontMetrics().horizontalAdvance(u'0') * 68,
           sizeHint().height() + 4 * fontMetrics().height());
}

ConnectionDraft ConnectionEditor::draft() const
{
    const ProviderChoice provider = m_providers.value(m_provider->currentIndex());
    return {.id = m_id,
            .name = m_name->text(),
            .provider = provider.id,
            .address = m_address->text(),
            .org = provider.hasOrganisations ? m_org->currentText() : QString(),
            .caFile = m_caFile->text(),
            .key = m_key->text()};
}

void ConnectionEditor::offerOrganisations(const QStringList &names)
{
    const QString typed = m_org->currentText();
    m_org->clear();
    m_org->addItems(names);
    if (!typed.trimmed().isEmpty())
        m_org->setEditText(typed);
}

void ConnectionEditor::showProvider()
{
    const ProviderChoice provider = m_providers.value(m_provider->currentIndex());
    m_form->setRowVisible(m_org, provider.hasOrganisations);
    m_result->clear();
    m_region->clear();
    for (const Pair &region : provider.regions)
        m_region->addItem(region.name, region.value);
    m_region->addItem(tr("Another address"));
}

void ConnectionEditor::showRegion()
{
    const QString address = m_region->currentData().toString();
    m_address->setText(address);
    m_address->setEnabled(address.isEmpty());
}

} // namespace sandscope
