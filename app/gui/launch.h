#pragma once

#include "models/core/clock.h"

#include <QCoreApplication>

#include <memory>

namespace sandscope::gui {

struct LaunchOptions
{
    bool demo = false;
    std::chrono::milliseconds interval = std::chrono::seconds(15);
    QString filter;
    QStringList files;
};

/// Whether the environment names a display at all.
bool hasDisplay();
QString noDisplayText();

/// Where the display cannot be opened, this says so and exits, instead of aborting as Qt would.
std::unique_ptr<QCoreApplication> createApplication(int &argc, char **argv);

/// Shows the window until it is closed.
int run(const LaunchOptions &options, Clock &clock);

} // namespace sandscope::gui
