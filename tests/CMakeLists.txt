find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

include(CheckLinkerFlag)
if(LINUX)
    check_linker_flag(CXX -fuse-ld=mold LAB_HAS_MOLD)
endif()

# Core's suites build without the window, which keeps their sanitized builds short.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
set(window_sources ${sources})
list(FILTER sources EXCLUDE REGEX "/(driver|student|promises|window_text)\\.[a-z]+$")
list(REMOVE_ITEM window_sources ${sources})

add_library(lab_testing STATIC ${sources})
target_link_libraries(lab_testing PUBLIC lab_core Qt6::Network Qt6::Test)
target_link_options(lab_testing INTERFACE $<$<BOOL:${LAB_HAS_MOLD}>:-fuse-ld=mold>)
if(MINGW AND CMAKE_CROSSCOMPILING)
    target_link_options(lab_testing INTERFACE -fno-use-linker-plugin
        -wrapper "${CMAKE_CURRENT_SOURCE_DIR}/windows/link-with-lld")
endif()
target_compile_definitions(lab_testing PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
lab_compile_by_folder(lab_testing)

add_library(lab_window_testing STATIC ${window_sources})
target_link_libraries(lab_window_testing PUBLIC lab_testing lab_ui)
target_compile_definitions(lab_window_testing PUBLIC PROGRAM="$<TARGET_FILE:attention-lab>")
lab_compile_by_folder(lab_window_testing)

if(CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize=thread")
    add_library(lab_handover OBJECT sanitizers/qt_handover.cpp)
    target_link_libraries(lab_handover PUBLIC lab_options Qt6::Core ${CMAKE_DL_LIBS})
endif()

# One executable for the suites of some folders. A suite is one file, and CTest runs each in a process of its own,
# labelled with its folder. Those in models/ need the real checkpoints, so "./run test-models" runs them instead.
function(lab_suites executable support)
    add_executable(${executable} "${CMAKE_CURRENT_SOURCE_DIR}/main.cpp")
    foreach(folder IN LISTS ARGN)
        file(GLOB suites CONFIGURE_DEPENDS ${folder}/*_test.cpp)
        if(CMAKE_CROSSCOMPILING) # tests/windows/run has a use for these alone
            list(FILTER suites INCLUDE REGEX "/(core/[a-z_]+|release)_test\\.cpp$")
        endif()
        target_sources(${executable} PRIVATE ${suites})
        list(FILTER suites EXCLUDE REGEX "/models/[a-z_]+\\.cpp$")
        foreach(suite IN LISTS suites)
            cmake_path(GET suite STEM name)
            add_test(NAME ${name} COMMAND ${executable} ${name})
            set_tests_properties(${name} PROPERTIES LABELS ${folder} ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 600)
        endforeach()
    endforeach()
    target_link_libraries(${executable} PRIVATE ${support} $<TARGET_NAME_IF_EXISTS:lab_handover>)
    target_compile_options(${executable} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
    set_target_properties(${executable} PROPERTIES AUTOMOC ON)
    lab_compile_by_folder(${executable})
endfunction()
lab_suites(core-tests lab_testing core)
if(CMAKE_CROSSCOMPILING)
    lab_suites(window-tests lab_window_testing app)
    qt_import_plugins(window-tests INCLUDE Qt6::QOffscreenIntegrationPlugin)
    return()
endif()
lab_suites(window-tests lab_window_testing ui app models)

add_test(NAME fits_the_screen COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/ui/fits_the_screen" $<TARGET_FILE:attention-lab>)
set_tests_properties(fits_the_screen PROPERTIES LABELS ui TIMEOUT 300)

# The window's suites that keep several threads busy; ThreadSanitizer runs these beside core's.
set_property(TEST document_test effects_page_test models_test random_use_test train_test why_page_test
    APPEND PROPERTY LABELS threads)

# A translation into a made-up language, in which any English that is left stands out.
set(translation "${CMAKE_CURRENT_BINARY_DIR}/made_up.qm")
file(GLOB_RECURSE translated CONFIGURE_DEPENDS ../core/*.cpp ../core/*.h ../ui/*.cpp ../ui/*.h ../app/*.cpp ../app/*.h)
add_custom_command(OUTPUT "${translation}" DEPENDS tools/make_up_translation.py ${translated} VERBATIM
    COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/tools/make_up_translation.py"
        "${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS}" "${translation}")
add_custom_target(made-up-translation DEPENDS "${translation}")
target_compile_definitions(window-tests PRIVATE MADE_UP_TRANSLATION="${translation}")
add_dependencies(window-tests attention-lab made-up-translation)

# Benchmarks and tools are built only by name. The lint sees to it that they still compile.
function(lab_tool name)
    add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
    target_link_libraries(${name} PRIVATE lab_window_testing)
    add_dependencies(${name} attention-lab)
endfunction()
lab_tool(edit-benchmark benchmarks/edit_benchmark.cpp)
lab_tool(memory-benchmark benchmarks/memory_benchmark.cpp)
lab_tool(pass-benchmark benchmarks/pass_benchmark.cpp benchmarks/machine_limits.cpp)
target_link_libraries(pass-benchmark PRIVATE hwy::hwy)
lab_tool(product-benchmark benchmarks/product_benchmark.cpp)
target_link_libraries(product-benchmark PRIVATE dnnl)
lab_tool(tokenizer-benchmark benchmarks/tokenizer_benchmark.cpp)
lab_tool(make-pictures tools/make_pictures.cpp)
lab_tool(train-classroom tools/train_classroom.cpp)
lab_tool(train-two-heads tools/train_two_heads.cpp)
