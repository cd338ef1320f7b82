# An installer and a zip, from MSYS2's UCRT64 environment.

find_program(WINDEPLOYQT NAMES windeployqt6 windeployqt REQUIRED)
find_program(MAGICK magick)

if(RSVG_CONVERT AND MAGICK)
    sandscope_render_icon(256)
    execute_process(
        COMMAND "${MAGICK}" icon-256.png -define icon:auto-resize=256,48,32,16 sandscope.ico
        WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
        COMMAND_ERROR_IS_FATAL ANY)
    set(CPACK_NSIS_MUI_ICON "${CMAKE_CURRENT_BINARY_DIR}/sandscope.ico")
    file(CONFIGURE OUTPUT sandscope.rc CONTENT "IDI_ICON1 ICON \"${CPACK_NSIS_MUI_ICON}\"\n")
    target_sources(sandscope PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/sandscope.rc")
endif()

get_filename_component(toolchain "${CMAKE_CXX_COMPILER}" DIRECTORY)
install(TARGETS sandscope sandscope_console RUNTIME_DEPENDENCIES
    DIRECTORIES "${toolchain}"
    PRE_EXCLUDE_REGEXES "^api-ms-" "^ext-ms-"
    POST_EXCLUDE_REGEXES "[Ss]ystem32")
install(CODE "execute_process(COMMAND \"${WINDEPLOYQT}\" --no-translations
    \"\${CMAKE_INSTALL_PREFIX}/bin/sandscope.exe\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION .)

set(CPACK_GENERATOR NSIS ZIP)
set(CPACK_PACKAGE_EXECUTABLES sandscope Sandscope)
set(CPACK_PACKAGE_INSTALL_DIRECTORY Sandscope)
set(CPACK_NSIS_DISPLAY_NAME Sandscope)
set(CPACK_NSIS_ENABLE_UNINSTALL_BEFORE_INSTALL ON)
set(CPACK_NSIS_MODIFY_PATH ON)
