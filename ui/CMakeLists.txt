file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
# One file in platform/ is built: that of the system, if it has one of its own.
string(TOLOWER "${CMAKE_SYSTEM_NAME}.cpp" platform)
if(NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/platform/${platform}")
    set(platform desktop.cpp)
endif()
list(FILTER sources EXCLUDE REGEX "/platform/[a-z_]+\\.cpp$")
list(APPEND sources "${CMAKE_CURRENT_SOURCE_DIR}/platform/${platform}")

add_library(lab_ui STATIC ${sources})
set_target_properties(lab_ui PROPERTIES AUTOMOC ON)
target_link_libraries(lab_ui PUBLIC lab_core Qt6::Widgets PRIVATE Qt6::Svg)
target_precompile_headers(lab_ui PRIVATE <Eigen/Core> <QtWidgets>)
lab_compile_by_folder(lab_ui)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB files CONFIGURE_DEPENDS "${resources}/fonts/*.otf" "${resources}/icons/*.svg" "${resources}/theme/*.qss")
qt_add_resources(lab_ui ui_resources PREFIX / BASE "${resources}" FILES ${files})
