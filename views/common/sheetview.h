#pragma once

#include "views/common/sheethtml.h"

#include <QTextBrowser>

namespace sandscope {

/// Shows findings and a sheet as one selectable text. It loads nothing and follows no link itself.
class SheetView : public QTextBrowser
{
    Q_OBJECT

public:
    explicit SheetView(const QString &accessibleName);

    void setContent(SheetContent content);
    /// Shown while there is no content.
    void setPlaceholder(const QString &title, const QString &hint = {});
    void setRevealAll(bool revealAll);
    /// Selects the line that `quotation` is from, now or when it comes.
    void showQuotation(const QString &quotation);

    QVariant loadResource(int type, const QUrl &name) override;

signals:
    void copyRequested(const QString &text, bool isSecret);
    void linkActivated(const QString &url);
    void targetActivated(const QString &target);
    void evidenceRequested(const sandscope::Finding &finding);

protected:
    /// All of the text, with whatever a server sent escaped.
    virtual QString html() const;
    virtual void follow(const QUrl &link);
    /// Call this when html() would give something else.
    void rewrite(bool keepPlace = true);

    void changeEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void seekQuotation();

    SheetContent m_content;
    QString m_html;
    QString m_quotation;
    QSet<QString> m_revealed;
    bool m_revealAll = false;
    QString m_placeholderTitle;
    QString m_placeholderHint;
};

} // namespace sandscope
