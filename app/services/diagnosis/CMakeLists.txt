sandscope_add_library(diagnoses
    SOURCES
        diagnoses.cpp diagnoses.h
        historyevidence.cpp historyevidence.h
    PUBLIC Sandscope::diagnosis Sandscope::explanations Sandscope::history Sandscope::probing)
