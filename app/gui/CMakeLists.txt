sandscope_add_library(gui PCH widgets
    SOURCES
        launch.cpp launch.h
    PUBLIC Sandscope::workspace Qt6::Widgets)
