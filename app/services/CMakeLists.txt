add_subdirectory(workspace)
add_subdirectory(evidence)
add_subdirectory(explanations)

sandscope_add_library(services
    SOURCES services.cpp services.h
    PUBLIC
        Sandscope::evidence
        Sandscope::explanations
        Sandscope::workspace)
