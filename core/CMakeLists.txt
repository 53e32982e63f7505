file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "/hub/(exchange|remote|store)\\.cpp$")
endif()
add_library(lab_core STATIC ${sources})
set_target_properties(lab_core PROPERTIES AUTOMOC ON)
target_link_libraries(lab_core PUBLIC lab_options Eigen3::Eigen Qt6::Core
    PRIVATE hwy::hwy ZLIB::ZLIB $<TARGET_NAME_IF_EXISTS:Qt6::Network>)
target_precompile_headers(lab_core PRIVATE <Eigen/Core> <QCoreApplication> <QJsonObject> <QRegularExpression>)
lab_compile_by_folder(lab_core)

# windows.h defines common words as macros, which the rest of the folder must not see.
set_source_files_properties(base/memory.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Highway includes this file again for each instruction set.
set_source_files_properties(kernels/kernels.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB files CONFIGURE_DEPENDS "${resources}/classroom/*.json" "${resources}/examples/*.attn"
    "${resources}/examples/pretrained/*.attn" "${resources}/lessons/*.lesson" "${resources}/meanings/*.txt")
qt_add_resources(lab_core core_resources PREFIX / BASE "${resources}" FILES ${files})
