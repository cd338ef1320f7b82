#pragma once

#include "models/diagnosis/traces.h"

namespace sandscope {

/// An error of pydantic or Zod, whose first line does not say what is invalid.
struct InvalidFields
{
    QString message;   ///< Its lines, folded into one.
    QString gist;      ///< "Invalid database_url: Field required"
    qsizetype end = 0; ///< The index of the first line after it.
};

/// The error that begins at `lines[at]`, if it is such a one.
std::optional<InvalidFields> readInvalidFields(const Lines &lines, qsizetype at);

} // namespace sandscope
