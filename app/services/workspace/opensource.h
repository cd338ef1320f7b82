#pragma once

#include "app/services/workspace/workspace.h"

namespace sandscope {

/// A connection or a saved reply, with the feeds of its lists.
struct Workspace::OpenSource
{
    SourcePtr source;
    Connection connection;
    std::unique_ptr<Service> service; ///< Null for a saved reply, and while there is no key.
    std::vector<std::unique_ptr<Feed>> feeds;
    ExplanationPtr explanation;

    bool isFile() const { return source->kind == Source::Kind::File; }

    void dropOpened()
    {
        std::erase_if(feeds, [](const std::unique_ptr<Feed> &feed) {
            return feed->snapshot()->section == Snapshot::Section::Opened;
        });
    }
};

} // namespace sandscope
