#include "views/details/logspage.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace sandscope {

LogsPage::LogsPage()
    : m_targetBox(new QComboBox)
    , m_step(new QLineEdit)
    , m_containerBox(new QComboBox)
    , m_follow(new QCheckBox(tr("Follow")))
{
    m_targetBox->setAccessibleName(tr("Fork or resource"));
    m_containerBox->setAccessibleName(tr("Container"));
    m_step->setAccessibleName(tr("Step"));
    m_step->setPlaceholderText(tr("All steps"));
    m_follow->setToolTip(tr("Fetch new lines every two seconds. Turn it off to pause."));
    m_follow->setChecked(true);

    auto *row = new QHBoxLayout;
    for (QComboBox *box : {m_targetBox, m_containerBox}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        row->addWidget(box, 3);
    }
    row->insertWidget(1, m_step, 2);
    row->addWidget(m_follow);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->setSpacing(4);
    layout->addLayout(row);
    layout->addWidget(m_view, 1);

    connect(m_targetBox, &QComboBox::activated, this, [this] {
        showTarget();
        emit targetChanged();
    });
    connect(m_step, &QLineEdit::editingFinished, this, [this] {
        m_appliedStep = m_step->text().trimmed();
        emit targetChanged();
    });
    connect(m_containerBox, &QComboBox::currentIndexChanged, this,
            [this] { m_view->showOnly(m_containerBox->currentData().toString()); });
    connect(m_follow, &QCheckBox::clicked, this, &LogsPage::followingChanged);
}

QList<LogTarget> LogsPage::targetsOf(const Subject &subject)
{
    QList<LogTarget> targets;
    for (const Part &part : subject.sandbox().parts) {
        if (part.hasLog() && (subject.partKey.isEmpty() || subject.partKey == part.key))
            targets.append({part.kind, part.name});
    }
    return targets;
}

void LogsPage::setSubject(const Subject &subject)
{
    const QList<LogTarget> targets = targetsOf(subject);
    if (targets == m_targets)
        return;
    const qsizetype kept = targets.indexOf(m_targets.value(m_targetBox->currentIndex()));
    m_targets = targets;
    QStringList titles;
    for (const LogTarget &target : targets)
        titles << target.name + " (" + partKindTitle(target.kind).toLower() + u')';
    m_targetBox->clear();
    m_targetBox->addItems(titles);
    m_targetBox->setCurrentIndex(int(std::max<qsizetype>(kept, 0)));
    if (kept < 0)
        showTarget();
}

void LogsPage::showTarget()
{
    m_appliedStep.clear();
    m_step->clear();
    m_step->setVisible(target().kind == Part::Kind::Resource);
}

LogTarget LogsPage::target() const
{
    LogTarget target = m_targets.value(m_targetBox->currentIndex());
    target.step = m_appliedStep;
    return target;
}

bool LogsPage::isFollowing() const
{
    return m_follow->isChecked();
}

void LogsPage::beginLoading()
{
    m_view->reset(tr("Loading…"));
    m_containerBox->clear();
    m_containerBox->addItem(tr("All containers"));
}

void LogsPage::append(const QList<LogLine> &lines)
{
    QSet<QString> containers;
    for (const LogLine &line : lines)
        containers.insert(line.container);
    for (const QString &container : std::as_const(containers)) {
        if (!container.isEmpty() && m_containerBox->findData(container) < 0)
            m_containerBox->addItem(container, container);
    }
    m_view->showError({});
    m_view->setPlaceholder(tr("The log is empty."));
    m_view->append(lines);
}

} // namespace sandscope
