add_subdirectory(changes)
add_subdirectory(common)
add_subdirectory(details)
add_subdirectory(dialogs)
add_subdirectory(explain)
add_subdirectory(fleet)

sandscope_add_library(views PCH widgets
    SOURCES
        mainwindow.cpp mainwindow.h
        preferences.cpp preferences.h
        welcomepage.cpp welcomepage.h
    PUBLIC
        Sandscope::changeviews Sandscope::detailviews Sandscope::dialogs Sandscope::explainviews
        Sandscope::fleetviews)
