#include "app/gui/clipboard.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace sandscope::gui {

Clipboard::Clipboard(Clock &clock)
    : m_clock(clock)
{}

Clipboard::~Clipboard()
{
    takeSecretBack();
}

void Clipboard::copy(const QString &text, bool isSecret)
{
    auto *data = new QMimeData;
    data->setText(text);
    m_secret = isSecret ? text : QString();
    if (isSecret) {
        data->setData("x-kde-passwordManagerHint", "secret");
        data->setData("application/x-nspasteboard-concealed-type", "1");
        data->setData("ExcludeClipboardContentFromMonitorProcessing", "1");
        m_clock.after(SecretLifetime, m_timer.restart(), [this] { takeSecretBack(); });
    }
    QGuiApplication::clipboard()->setMimeData(data);
}

void Clipboard::takeSecretBack()
{
    const QString secret = std::exchange(m_secret, {});
    if (!secret.isEmpty() && QGuiApplication::clipboard()->text() == secret)
        QGuiApplication::clipboard()->clear();
}

} // namespace sandscope::gui
