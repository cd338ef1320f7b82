find_package(Qt6 REQUIRED COMPONENTS Sql)

sandscope_add_library(history
    SOURCES
        archive.cpp archive.h
        changerows.cpp changerows.h
        database.cpp database.h
        history.cpp history.h
        reader.cpp reader.h
        recorder.cpp recorder.h
        sighting.cpp sighting.h
    PUBLIC Sandscope::domain
    PRIVATE Qt6::Sql)
