# How the program is linked for Windows, where a file either opens a console or can't print to one. So it is linked
# twice: attention-lab.exe for the window, and attention-lab.com, which a console prefers, for the command line.
enable_language(RC)
set(here "${CMAKE_CURRENT_LIST_DIR}")
configure_file("${here}/program.rc" program.rc @ONLY)
target_sources(attention-lab PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/program.rc")
set_target_properties(attention-lab PROPERTIES WIN32_EXECUTABLE ON)

add_executable(attention-lab-console "${CMAKE_CURRENT_BINARY_DIR}/program.rc")
set_target_properties(attention-lab-console PROPERTIES OUTPUT_NAME attention-lab SUFFIX .com)
target_link_libraries(attention-lab-console PRIVATE lab_app)

foreach(program attention-lab attention-lab-console)
    target_link_options(${program} PRIVATE -s -Wl,--gc-sections -Wl,--stack,8388608) # the stack that Linux gives
    qt_add_resources(${program} ${program}-settings PREFIX /qt/etc BASE "${here}" FILES "${here}/qt.conf")
    qt_import_plugins(${program} EXCLUDE_BY_TYPE imageformats styles
        INCLUDE Qt6::QWindowsIntegrationPlugin Qt6::QOffscreenIntegrationPlugin Qt6::QSvgPlugin)
endforeach()
