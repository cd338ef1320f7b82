sandscope_add_library(disk SOURCES savefile.cpp savefile.h)
