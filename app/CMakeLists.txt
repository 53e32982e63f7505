file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(lab_app OBJECT ${sources})
target_link_libraries(lab_app PUBLIC lab_ui)
target_compile_definitions(lab_app PRIVATE ATTENTION_LAB_VERSION="${PROJECT_VERSION}")
lab_compile_by_folder(lab_app)
set_source_files_properties(console.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # windows.h defines common words

add_executable(attention-lab)
target_link_libraries(attention-lab PRIVATE lab_app)

if(EMSCRIPTEN)
    include("${PROJECT_SOURCE_DIR}/packaging/web/program.cmake")
elseif(WIN32)
    include("${PROJECT_SOURCE_DIR}/packaging/windows/program.cmake")
else()
    include("${PROJECT_SOURCE_DIR}/packaging/debian/package.cmake")
endif()
