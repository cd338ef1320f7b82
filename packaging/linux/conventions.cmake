# CPack runs this on the installed tree, to fit it to the conventions of the package's format.

set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")

function(compress file)
    execute_process(COMMAND gzip -9n "${file}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(release_date variable format)
    execute_process(
        COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C date -u -d ${CPACK_SANDSCOPE_RELEASE_DATE} ${format}
        OUTPUT_VARIABLE date OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} "${date}" PARENT_SCOPE)
endfunction()

set(change "Version ${CPACK_PACKAGE_VERSION}.")

if(CPACK_GENERATOR STREQUAL "DEB")
    compress("${share}/man/man1/sandscope.1")
    file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
    file(MAKE_DIRECTORY "${share}/doc")
    file(RENAME "${share}/licenses/sandscope" "${share}/doc/sandscope")
    file(RENAME "${share}/doc/sandscope/LICENSE" "${share}/doc/sandscope/copyright")
    file(REMOVE_RECURSE "${share}/licenses")

    release_date(date -R)
    file(WRITE "${share}/doc/sandscope/changelog"
        "sandscope (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n  * ${change}\n\n"
        " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
    compress("${share}/doc/sandscope/changelog")
elseif(CPACK_GENERATOR STREQUAL "RPM")
    compress("${share}/man/man1/sandscope.1")

    release_date(date "+%a %b %d %Y")
    set(CPACK_RPM_CHANGELOG_FILE "${CPACK_TOPLEVEL_DIRECTORY}/changelog")
    file(WRITE "${CPACK_RPM_CHANGELOG_FILE}"
        "* ${date} ${CPACK_PACKAGE_CONTACT} - ${CPACK_PACKAGE_VERSION}-1\n- ${change}\n")

    # Other packages own every folder but that of the licence.
    file(GLOB_RECURSE folders LIST_DIRECTORIES ON RELATIVE "${share}" "${share}/*")
    foreach(folder IN LISTS folders)
        if(IS_DIRECTORY "${share}/${folder}" AND NOT folder STREQUAL "licenses/sandscope")
            list(APPEND CPACK_RPM_EXCLUDE_FROM_AUTO_FILELIST_ADDITION "/usr/share/${folder}")
        endif()
    endforeach()
endif()
