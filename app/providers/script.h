#pragma once

#include <QStringList>

namespace sandscope {

/// Shell commands for several sandboxes, as one command to paste. It waits a second after each,
/// prints each result, carries on after a failure, and fails if any did. It runs in a shell of its
/// own, so it leaves nothing behind in the user's, be that sh, bash, zsh or fish.
class Script
{
public:
    /// Shell functions for the steps to call. The same text is written once.
    void define(const QString &functions);
    /// For the person who reads it. The same text is written once.
    void remark(const QString &text);
    /// `command` is one simple command, quoted for a POSIX shell.
    void addStep(const QString &name, const QString &command);

    qsizetype stepCount() const { return m_steps.size(); }
    QString text() const;

private:
    QStringList m_remarks;
    QStringList m_functions;
    QStringList m_steps;
};

} // namespace sandscope
