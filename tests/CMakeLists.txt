find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# Core's suites build without the window, which keeps their sanitized builds short.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
set(window_sources ${sources})
list(FILTER sources EXCLUDE REGEX "/(driver|student)\\.[a-z]+$")
list(REMOVE_ITEM window_sources ${sources})

add_library(lab_testing STATIC ${sources})
target_link_libraries(lab_testing PUBLIC lab_core Qt6::Network Qt6::Test)
target_compile_definitions(lab_testing PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(lab_testing PRIVATE <Eigen/Core> <QtTest>)

add_library(lab_window_testing STATIC ${window_sources})
target_link_libraries(lab_window_testing PUBLIC lab_testing lab_ui)
target_compile_definitions(lab_window_testing PUBLIC PROGRAM="$<TARGET_FILE:attention-lab>")
target_precompile_headers(lab_window_testing PRIVATE <Eigen/Core> <QtTest> <QtWidgets>)
set_target_properties(lab_testing lab_window_testing PROPERTIES POSITION_INDEPENDENT_CODE OFF)

if(CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize=thread")
    add_library(lab_handover OBJECT sanitizers/qt_handover.cpp)
    target_link_libraries(lab_handover PUBLIC lab_options Qt6::Core ${CMAKE_DL_LIBS})
endif()

function(lab_executable name)
    set(support lab_window_testing)
    if(ARGN MATCHES "/tests/core/[a-z_]+\\.cpp$")
        set(support lab_testing)
    endif()
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE ${support} $<TARGET_NAME_IF_EXISTS:lab_handover>)
    target_precompile_headers(${name} REUSE_FROM ${support})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    if(support STREQUAL lab_window_testing)
        add_dependencies(${name} attention-lab)
    endif()
endfunction()

# One suite a file, laid out like the source and labelled with its folder.
foreach(folder core ui app)
    add_custom_target(${folder}-tests)
    file(GLOB suites CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(suite IN LISTS suites)
        get_filename_component(name "${suite}" NAME_WE)
        lab_executable(${name} "${suite}")
        add_dependencies(${folder}-tests ${name})
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES LABELS ${folder} ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 600)
    endforeach()
endforeach()

# The window's suites that keep several threads busy; ThreadSanitizer runs these beside core's.
set(threaded document_test effects_page_test models_test random_use_test train_test)
add_custom_target(threads-tests)
add_dependencies(threads-tests ${threaded})
set_property(TEST ${threaded} APPEND PROPERTY LABELS threads)

# These need the real checkpoints, so "./run test-models" runs them and CTest doesn't.
lab_executable(real_models_test models/real_models_test.cpp)
lab_executable(real_class_test models/real_class_test.cpp)
lab_executable(real_tokenizer_test models/real_tokenizer_test.cpp)

lab_executable(edit-benchmark benchmarks/edit_benchmark.cpp)
lab_executable(pass-benchmark benchmarks/pass_benchmark.cpp benchmarks/machine_limits.cpp)
target_link_libraries(pass-benchmark PRIVATE hwy::hwy)
lab_executable(product-benchmark EXCLUDE_FROM_ALL benchmarks/product_benchmark.cpp) # only "./run bench" needs oneDNN
target_link_libraries(product-benchmark PRIVATE dnnl)
lab_executable(make-pictures tools/make_pictures.cpp)
lab_executable(train-classroom tools/train_classroom.cpp)
lab_executable(train-two-heads tools/train_two_heads.cpp)
