sandscope_add_library(diagnoses
    SOURCES diagnoses.cpp diagnoses.h
    PUBLIC Sandscope::diagnosis Sandscope::explanations)
