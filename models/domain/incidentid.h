#pragma once

#include "models/domain/diagnosis.h"

namespace sandscope {

/// Names the incident of a cause in one word for a filter: "image-pull-3f9a61c2".
QString incidentId(const Cause &cause);

} // namespace sandscope
