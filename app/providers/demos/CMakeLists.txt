add_subdirectory(../klavis/demo klavis)
add_subdirectory(../signadot/demo signadot)

sandscope_add_library(demos
    SOURCES vendors.cpp vendors.h
    PUBLIC Sandscope::klavis_demo Sandscope::signadot_demo)
