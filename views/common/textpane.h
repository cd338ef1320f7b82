#pragma once

#include "views/common/labels.h"
#include "views/common/textplace.h"

#include <QPlainTextEdit>
#include <QTimer>

class QBoxLayout;
class QLineEdit;

namespace sandscope {

/// Read-only plain text with a search box. However long the text or its lines, it goes in by
/// slices between events, so the window never freezes.
class TextPane : public QWidget
{
    Q_OBJECT

public:
    explicit TextPane(const QString &accessibleName);

    QPlainTextEdit &editor() const { return *m_editor; }
    /// Adds a control beside the search box.
    void addToBar(QWidget *widget);
    void useFixedFont();
    void focusSearch();

    /// With `keepPlace`, the scroll position and the selected text stay.
    void setText(const QString &text, bool keepPlace = false);
    /// Follows the end, unless the user has scrolled away from it.
    void appendLines(const QStringList &lines);
    /// For a line that is short enough not to have been cut.
    void replaceLastLine(const QString &line);
    bool isFilling() const { return !m_pending.isEmpty(); }

    /// Selects the line that `quotation` is from, now or when it comes.
    void showQuotation(const QString &quotation);
    /// Scrolls the line to the top in the same way.
    void startAt(const QString &line);
    QString searchText() const;

signals:
    void searchChanged();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void enqueue(const QStringList &lines);
    void fill();
    void seekQuotation();
    void search(bool backwards, bool fromStartOfMatch);

    QPlainTextEdit *m_editor;
    QLineEdit *m_search;
    PlainLabel *m_verdict = new PlainLabel;
    QBoxLayout *m_bar;
    QString m_text;
    QString m_quotation;
    bool m_quotationOnTop = false;
    QStringList m_pending;
    std::optional<TextPlace> m_place;
    bool m_following = false;
    bool m_blank = true;
    QTimer m_filler;
};

} // namespace sandscope
