#include "views/fleet/filteredit.h"

#include "models/domain/filterparser.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

namespace sandscope {

FilterEdit::FilterEdit()
{
    setAccessibleName(tr("Filter"));
    setPlaceholderText(tr("Filter, or paste a name, id or URL"));
    setToolTip(tr("Words, \"a phrase\", -not, health:, provider:, cluster:, reason:, server:,\n"
                  "benchmark:, tag:, label:key=value, age>2h, expires<1d, is:problem"));
    connect(this, &QLineEdit::textChanged, this, [this] { setClearButtonEnabled(true); });
    connect(this, &QLineEdit::textEdited, this, [this] {
        const QString term = termBeforeCursor();
        offer(term.size() < 2 ? QStringList() : filterCompletions(term, m_fleet));
    });
    connect(this, &QLineEdit::editingFinished, this, &FilterEdit::remember);
}

void FilterEdit::toggleTerm(const QString &term)
{
    QStringList terms = text().split(u' ', Qt::SkipEmptyParts);
    if (terms.removeAll(term) == 0) {
        const QString field = term.section(u':', 0, 0) + u':';
        terms.removeIf([&field](const QString &other) { return other.startsWith(field); });
        terms.append(term);
    }
    setText(terms.join(u' '));
}

bool FilterEdit::hasTerm(const QString &term) const
{
    return text().split(u' ').contains(term);
}

// The clear button's icon makes Qt read the icon theme, which the first frame need not wait for.
void FilterEdit::focusInEvent(QFocusEvent *event)
{
    setClearButtonEnabled(true);
    QLineEdit::focusInEvent(event);
}

void FilterEdit::keyPressEvent(QKeyEvent *event)
{
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool offering = m_completer && m_completer->popup()->isVisible();
    const bool choosing = offering && m_completer->popup()->currentIndex().isValid();
    if ((enter && choosing) || (offering && event->key() == Qt::Key_Escape)) {
        event->ignore(); // The completer acts on what we leave.
    } else if (event->key() == Qt::Key_Escape) {
        clear();
    } else if (event->key() == Qt::Key_Down && text().isEmpty() && !m_recent.isEmpty()) {
        offer(m_recent);
    } else if (enter || event->key() == Qt::Key_Down) {
        offer({});
        remember();
        emit accepted();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void FilterEdit::mouseReleaseEvent(QMouseEvent *event)
{
    QLineEdit::mouseReleaseEvent(event);
    if (text().isEmpty() && event->button() == Qt::LeftButton)
        offer(m_recent);
}

QString FilterEdit::termBeforeCursor() const
{
    return text().left(cursorPosition()).section(u' ', -1);
}

void FilterEdit::offer(const QStringList &choices)
{
    if (choices.isEmpty()) {
        if (m_completer)
            m_completer->popup()->hide();
        return;
    }
    if (!m_completer) {
        m_choices = new QStringListModel(this);
        m_completer = new QCompleter(m_choices, this);
        m_completer->setWidget(this);
        m_completer->popup()->setAccessibleName(tr("Completions"));
        connect(m_completer, qOverload<const QString &>(&QCompleter::activated), this,
                &FilterEdit::complete);
    }
    constexpr qsizetype MostChoices = 200;
    m_choices->setStringList(choices.mid(0, MostChoices));
    m_completer->complete();
}

void FilterEdit::complete(const QString &choice)
{
    const int length = int(termBeforeCursor().size());
    setSelection(cursorPosition() - length, length);
    insert(choice.endsWith(u':') ? choice : choice + u' ');
    // The popup closes after this returns, and a field's values are worth offering at once.
    QMetaObject::invokeMethod(
        this, [this] { emit textEdited(text()); }, Qt::QueuedConnection);
}

void FilterEdit::remember()
{
    constexpr qsizetype MostRecent = 10;
    const QString memorable = parseFilter(text()).filter.memorableText();
    if (memorable.isEmpty())
        return;
    m_recent.removeAll(memorable);
    m_recent = (QStringList{memorable} + m_recent).mid(0, MostRecent);
}

} // namespace sandscope
