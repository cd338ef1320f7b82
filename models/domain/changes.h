#pragma once

#include "models/domain/health.h"

#include <QDateTime>
#include <QHash>
#include <QList>

#include <chrono>
#include <optional>

namespace sandscope {

/// One line of the history: a kind and its arguments, which hold no secret and may be stored.
struct Change
{
    enum class Kind {
        Appeared,
        Gone,
        Health,     ///< The health of the sandbox, or the problem behind it.
        PartHealth, ///< A tunnel or a server that no change of Health names.
        Probe,
        Spec,
        Gap,  ///< From `time` to `end` nothing recorded the list. It is about no one sandbox.
        Open, ///< A problem that began before the time in question.
    };

    Kind kind = Kind::Health;
    qint64 id = 0;  ///< Unique among the changes that one History gives out.
    QDateTime time; ///< When we saw it, by our clock.
    QDateTime end;  ///< Of a gap. Absent while it lasts.
    QString source; ///< The source's history key.
    QString connection;
    QString entryKey;
    QString name;
    QString part;
    QString topic;  ///< The id of a finding, or of a kind of setting, such as "image".
    QString detail; ///< The cause in words, or the name of the setting.
    /// Statuses, or values of a setting. A value is empty where the setting is absent, and
    /// Redactor::mask() where it is not kept.
    QString from;
    QString to;
    std::optional<Health> before;
    std::optional<Health> after;
    bool duringGap = false; ///< It happened at some time in the gap that ended at `time`.

    /// Whether it sets the health of the sandbox to `after`.
    bool setsHealth() const;
    /// Whether the sandbox has a problem from here on.
    bool opensProblem() const;
    /// A sentence or two, without the time and the name of the sandbox.
    QString text() const;

    bool operator==(const Change &) const = default;
};

/// The stable name in JSON.
QString changeKindId(Change::Kind kind);

inline constexpr std::chrono::minutes ShortlyBefore{30};

/// Of one sandbox's changes, oldest first, those of its spec that came with its present problem or
/// shortly before it. Images come first, and then the latest.
QList<Change> changesBeforeBreak(const QList<Change> &changes);

/// The net effect of changes on the fleet.
class ChangeSummary
{
public:
    /// The oldest first.
    void add(const QList<Change> &changes);
    /// "3 broke, 1 recovered, 2 appeared". Empty when there is no effect.
    QString text() const;

private:
    /// A health is absent where the sandbox did not exist.
    struct Course
    {
        std::optional<Health> first;
        std::optional<Health> last;
        bool hadProblem = false;
    };

    QHash<QString, Course> m_courses; ///< By the key of the entry.
};

} // namespace sandscope
