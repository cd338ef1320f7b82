#pragma once

#include "app/llm/bundle.h"
#include "app/services/diagnosis/diagnoses.h"
#include "app/services/history/history.h"

namespace sandscope {

/// Reads all that a model could be told about a sandbox. It runs no model.
class Briefer
{
public:
    Briefer(Workspace &workspace, Diagnoses &diagnoses, Explanations &explanations,
            History &history);

    /// What cannot be read is named in the briefing's diagnosis, so this never fails.
    void read(const Subject &subject, QObject *context,
              const std::function<void(llm::Briefing)> &done);

private:
    struct Draft;

    void readLog(const Subject &subject, QObject *context, const std::shared_ptr<Draft> &draft);
    void readContext(const Subject &subject, QObject *context, const std::shared_ptr<Draft> &draft);
    void readChanges(const Subject &subject, QObject *context, const std::shared_ptr<Draft> &draft);

    Workspace &m_workspace;
    Diagnoses &m_diagnoses;
    Explanations &m_explanations;
    History &m_history;
};

} // namespace sandscope
