#pragma once

#include "app/providers/apiclient.h"
#include "app/providers/diagnoser.h"

namespace sandscope::signadot {

struct SharedReadings;

class SignadotDiagnoser final : public Diagnoser
{
public:
    explicit SignadotDiagnoser(ApiClient &client);

    Diagnosis::Depth usefulDepth(const Entry &entry) const override;
    void diagnose(const DiagnosisRequest &request, QObject *context,
                  std::function<void(Diagnosis)> done) override;

private:
    std::shared_ptr<SharedReadings> m_shared;
};

} // namespace sandscope::signadot
