#pragma once

#include <QVariantMap>

namespace sandscope {

/// The layout and the theme, in QSettings. A file that is damaged or from a newer version is
/// neither read nor written over.
class Preferences
{
public:
    static constexpr int FormatVersion = 1;

    Preferences();

    /// Why the file is being left alone. Empty when it is in use.
    const QString &problem() const { return m_problem; }

    QVariantMap load() const;
    void save(const QVariantMap &values) const;

private:
    QString m_problem;
};

} // namespace sandscope
