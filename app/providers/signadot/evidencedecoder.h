#pragma once

#include "app/json/value.h"
#include "models/core/redactor.h"
#include "models/domain/evidence.h"

namespace sandscope::signadot {

inline constexpr qsizetype TestPageSize = 20;

// Each takes the array that its route returns.
QList<LogLine> decodeLogs(json::Value containers, const Redactor &redactor);
QList<Job> decodeJobs(json::Value jobs, const Redactor &redactor);
TestPage decodeTests(json::Value rows, const Redactor &redactor);
QList<Devbox> decodeDevboxes(json::Value devboxes, const Redactor &redactor);
QList<MeshWorkload> decodeMesh(json::Value workloads, const Redactor &redactor);

} // namespace sandscope::signadot
