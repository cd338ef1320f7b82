#pragma once

#include <QVariantMap>

namespace sandscope {

/// The layout and the theme, in QSettings. A file that is damaged or from a newer version is
/// neither read nor written over.
class Preferences
{
public:
    /// Format 1 had `docks` where this one has `split`.
    static constexpr int FormatVersion = 2;

    Preferences();

    /// Why the file is being left alone. Empty when it is in use.
    const QString &problem() const { return m_problem; }

    QVariantMap load() const;
    /// Writes what differs between `before` and `now`. The rest of the file may have been changed
    /// by another running copy, and stays.
    void saveChanges(const QVariantMap &before, const QVariantMap &now) const;

private:
    QString m_problem;
};

} // namespace sandscope
