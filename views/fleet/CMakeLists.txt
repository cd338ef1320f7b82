sandscope_add_library(fleetviews PCH widgets
    SOURCES
        filteredit.cpp filteredit.h
        fleetpage.cpp fleetpage.h
        fleettree.cpp fleettree.h
        linecache.cpp linecache.h
        placekeeper.cpp placekeeper.h
        rowdelegate.cpp rowdelegate.h
        summarybar.cpp summarybar.h
        treeselection.cpp treeselection.h
    PUBLIC Sandscope::commonviews Sandscope::items)
