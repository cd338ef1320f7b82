add_subdirectory(workspace)
add_subdirectory(directories)
add_subdirectory(evidence)
add_subdirectory(explanations)
add_subdirectory(diagnosis)
add_subdirectory(history)
add_subdirectory(ownmodel)
add_subdirectory(watches)
add_subdirectory(probing)

sandscope_add_library(services
    SOURCES services.cpp services.h
    PUBLIC
        Sandscope::diagnoses
        Sandscope::directories
        Sandscope::evidence
        Sandscope::explanations
        Sandscope::history
        Sandscope::ownmodel
        Sandscope::watches
        Sandscope::probing
        Sandscope::workspace)
