file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(lab_ui STATIC ${sources})
set_target_properties(lab_ui PROPERTIES AUTOMOC ON)
target_link_libraries(lab_ui PUBLIC lab_core Qt6::Widgets PRIVATE Qt6::Svg)
target_precompile_headers(lab_ui PRIVATE <Eigen/Core> <QtWidgets>)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB files CONFIGURE_DEPENDS "${resources}/fonts/*.otf" "${resources}/icons/*.svg" "${resources}/theme/*.qss")
qt_add_resources(lab_ui ui_resources PREFIX / BASE "${resources}" FILES ${files})
