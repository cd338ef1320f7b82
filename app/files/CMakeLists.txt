sandscope_add_library(files
    SOURCES
        savedreply.cpp savedreply.h
        unwrap.cpp unwrap.h
        yamltojson.cpp yamltojson.h
    PUBLIC Sandscope::registry
    # Debian 12 has the target under its plain name only.
    PRIVATE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
