#pragma once

#include "app/json/value.h"
#include "models/domain/evidence.h"

namespace sandscope::signadot {

inline constexpr qsizetype TestPageSize = 20;

// Each takes the array that its route returns.
Result<QList<LogLine>> decodeLogs(QByteArrayView body, const Redactor &redactor);
QList<Job> decodeJobs(json::Value jobs);
TestPage decodeTests(json::Value rows);
QList<Devbox> decodeDevboxes(json::Value devboxes);
QList<MeshWorkload> decodeMesh(json::Value workloads);

} // namespace sandscope::signadot
