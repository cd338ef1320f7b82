#pragma once

#include <QString>

#include <array>

namespace sandscope {

/// In the order of urgency, which is also the order of sorting.
enum class Health { Failed, Degraded, Starting, Unknown, Ok };

inline constexpr std::array AllHealths{Health::Failed, Health::Degraded, Health::Starting,
                                       Health::Unknown, Health::Ok};

/// The stable name in JSON and in filters.
QString healthId(Health health);

/// The word for a group or a count of rows: "Failing".
QString healthTitle(Health health);

class HealthCounts
{
public:
    void add(Health health, int count = 1) { m_counts.at(size_t(health)) += count; }
    int of(Health health) const { return m_counts.at(size_t(health)); }
    int total() const;
    /// Unknown when nothing was counted.
    Health worst() const;
    /// "4 failing, 7 degraded, 41 ok".
    QString text() const;

    bool operator==(const HealthCounts &) const = default;

private:
    std::array<int, AllHealths.size()> m_counts{};
};

} // namespace sandscope
