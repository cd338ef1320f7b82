#include "views/fleet/ownerdialog.h"

#include "models/core/tr.h"
#include "views/common/labels.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>

namespace sandscope {

void askForOwnership(QWidget *parent, const Ownership &current, const Fleet &fleet,
                     const std::function<void(const Ownership &)> &chosen)
{
    auto *label = new QComboBox;
    label->setAccessibleName(Tr::tr("Owner label"));
    label->setEditable(true);
    label->addItems(labelKeysOf(fleet));
    label->setCurrentText(current.label);
    auto *name = new QLineEdit(current.myName);
    name->setAccessibleName(Tr::tr("My name"));
    name->setPlaceholderText(Tr::tr("Only if it differs from your login"));
    name->setMinimumWidth(name->fontMetrics().averageCharWidth() * 44);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("Owners"));
    auto *form = new QFormLayout(dialog);
    form->addRow(new PlainLabel(Tr::tr("A sandbox belongs to whoever this label names or, without "
                                       "it, to the user of its devbox. is:mine finds your own."),
                                PlainLabel::Wrapped));
    form->addRow(Tr::tr("Owner &label:"), label);
    form->addRow(Tr::tr("&My name:"), name);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, parent, [label, name, chosen] {
        chosen({label->currentText().trimmed(), name->text().trimmed()});
    });

    dialog->open();
}

} // namespace sandscope
