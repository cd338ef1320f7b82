#pragma once

#include "views/common/sheethtml.h"

#include <QTextBrowser>

namespace sandscope {

/// Shows findings and a sheet as one selectable text. It loads nothing and follows no link itself.
class SheetView final : public QTextBrowser
{
    Q_OBJECT

public:
    explicit SheetView(const QString &accessibleName);

    void setContent(SheetContent content);
    /// Shown while there is no content.
    void setPlaceholder(const QString &title, const QString &hint = {});
    void setRevealAll(bool revealAll);

    QVariant loadResource(int type, const QUrl &name) override;

signals:
    void copyRequested(const QString &text, bool isSecret);
    void linkActivated(const QString &url);
    void targetActivated(const QString &target);
    void evidenceRequested(const sandscope::Finding &finding);

protected:
    void changeEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void render(bool keepPlace);
    void follow(const QUrl &link);

    SheetContent m_content;
    QString m_html;
    QSet<QString> m_revealed;
    bool m_revealAll = false;
    QString m_placeholderTitle;
    QString m_placeholderHint;
};

} // namespace sandscope
