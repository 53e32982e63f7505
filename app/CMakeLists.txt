file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(attention-lab ${sources})
target_link_libraries(attention-lab PRIVATE lab_ui)
target_compile_definitions(attention-lab PRIVATE ATTENTION_LAB_VERSION="${PROJECT_VERSION}")
lab_compile_by_folder(attention-lab)

include(packaging.cmake)
