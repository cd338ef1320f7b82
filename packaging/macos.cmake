# A disk image with the application bundle, from Homebrew's libraries.

set(resources sandscope.app/Contents/Resources)
set_target_properties(sandscope PROPERTIES
    MACOSX_BUNDLE_BUNDLE_NAME Sandscope
    MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION}
    MACOSX_BUNDLE_GUI_IDENTIFIER ${APP_ID}
    MACOSX_BUNDLE_ICON_FILE sandscope.icns
    MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})

install(TARGETS sandscope BUNDLE DESTINATION .)
if(NOT CMAKE_MACOSX_BUNDLE)
    return()
endif()

if(RSVG_CONVERT)
    sandscope_render_icon(512)
    execute_process(COMMAND sips -s format icns icon-512.png --out sandscope.icns
        WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
        COMMAND_ERROR_IS_FATAL ANY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sandscope.icns" DESTINATION ${resources})
endif()
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION ${resources})
find_program(MACDEPLOYQT macdeployqt HINTS "${QT6_INSTALL_PREFIX}/bin" REQUIRED)
# Apple silicon runs only signed code, and "-" signs without an identity.
install(CODE "execute_process(COMMAND \"${MACDEPLOYQT}\"
    \"\${CMAKE_INSTALL_PREFIX}/sandscope.app\" -codesign=- COMMAND_ERROR_IS_FATAL ANY)")

set(CPACK_GENERATOR DragNDrop)
set(CPACK_DMG_VOLUME_NAME Sandscope)
