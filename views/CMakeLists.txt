add_subdirectory(changes)
add_subdirectory(common)
add_subdirectory(details)
add_subdirectory(dialogs)
add_subdirectory(explain)
add_subdirectory(fleet)
add_subdirectory(inspector)

sandscope_add_library(views PCH widgets
    SOURCES
        mainwindow.cpp mainwindow.h
        preferences.cpp preferences.h
        regionsplitter.cpp regionsplitter.h
        welcomepage.cpp welcomepage.h
    PUBLIC Sandscope::dialogs Sandscope::fleetviews Sandscope::inspectorviews)
