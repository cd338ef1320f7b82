sandscope_add_library(json
    SOURCES
        split.cpp split.h
        value.cpp value.h
    PUBLIC Sandscope::core
    PRIVATE simdjson::simdjson)
