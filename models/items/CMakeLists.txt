sandscope_add_library(items
    SOURCES
        cells.cpp cells.h
        node.cpp node.h
        partmodels.cpp partmodels.h
        sandboxesmodel.cpp sandboxesmodel.h
        sorting.cpp sorting.h
        treemodel.cpp treemodel.h
    PUBLIC Sandscope::domain Sandscope::report)
