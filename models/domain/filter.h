#pragma once

#include "models/domain/snapshot.h"

namespace sandscope {

struct FilterTerm
{
    enum class Field {
        Text,
        Link,
        Health,
        Provider,
        Connection,
        Cluster,
        Reason,
        Server,
        Benchmark,
        Tag,
        Label,
        Finding,
        Age,
        Expires,
        Problem,
        Stale,
    };

    Field field = Field::Text;
    bool negated = false;
    QString value;               ///< For a link, the name or id in it, if any.
    std::optional<QString> rest; ///< The value of a label, or the whole of a link.
    bool below = false;          ///< For a time: `<` rather than `>`.
    std::chrono::seconds span{};
    QString typed;
};

/// Terms that must all hold, whatever the case of their letters. See parseFilter().
class Filter
{
public:
    Filter() = default;
    explicit Filter(QList<FilterTerm> terms);

    bool isEmpty() const { return m_terms.isEmpty(); }

    /// Whether each term holds for the sandbox or one of its parts. `now` is by our clock.
    bool matches(const Snapshot &snapshot, const Entry &entry, const QDateTime &now) const;

    /// Whether each term holds for this part or the sandbox itself, leaving its other parts aside.
    bool matches(const Snapshot &snapshot, const Entry &entry, const Part &part,
                 const QDateTime &now) const;

    /// Whether a term finds this part and would not have found the sandbox without its parts.
    bool pointsAt(const Entry &entry, const Part &part) const;
    /// The same for any part.
    bool pointsAtParts(const Entry &entry) const;

    /// The one sandbox that the filter names in full, if it does.
    Subject target(const Fleet &fleet) const;

    /// The filter as typed, less the links and ids, which may be credentials.
    QString memorableText() const;

private:
    QList<FilterTerm> m_terms;
};

} // namespace sandscope
