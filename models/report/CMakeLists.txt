sandscope_add_library(report
    SOURCES
        changereport.cpp changereport.h
        describe.cpp describe.h
        describeevidence.cpp describeevidence.h
        diagnosisoutput.cpp diagnosisoutput.h
        jsonoutput.cpp jsonoutput.h
        markdown.cpp markdown.h
        plaintext.cpp plaintext.h
        sections.cpp sections.h
        table.cpp table.h
    PUBLIC Sandscope::diagnosis)
