find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(lab_testing STATIC ${sources})
target_link_libraries(lab_testing PUBLIC lab_ui Qt6::Network Qt6::Test)
target_compile_definitions(lab_testing PUBLIC
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" PROGRAM="$<TARGET_FILE:attention-lab>")
target_precompile_headers(lab_testing PRIVATE <Eigen/Core> <QtTest> <QtWidgets>)

function(lab_executable name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE lab_testing)
    target_precompile_headers(${name} REUSE_FROM lab_testing)
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    add_dependencies(${name} attention-lab)
endfunction()
set_target_properties(lab_testing PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# One suite a file, laid out like the source.
file(GLOB suites CONFIGURE_DEPENDS core/*_test.cpp ui/*_test.cpp app/*_test.cpp)
foreach(suite IN LISTS suites)
    get_filename_component(name "${suite}" NAME_WE)
    lab_executable(${name} "${suite}")
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 600)
endforeach()

# These need the real checkpoints, so "./run test-models" runs them and CTest doesn't.
lab_executable(real_models_test models/real_models_test.cpp)
lab_executable(real_tokenizer_test models/real_tokenizer_test.cpp)

lab_executable(edit-benchmark benchmarks/edit_benchmark.cpp)
lab_executable(pass-benchmark benchmarks/pass_benchmark.cpp benchmarks/machine_limits.cpp)
target_link_libraries(pass-benchmark PRIVATE hwy::hwy)
lab_executable(product-benchmark EXCLUDE_FROM_ALL benchmarks/product_benchmark.cpp) # only "./run bench" needs oneDNN
target_link_libraries(product-benchmark PRIVATE dnnl)
lab_executable(make-pictures tools/make_pictures.cpp)
lab_executable(train-classroom tools/train_classroom.cpp)
lab_executable(train-two-heads tools/train_two_heads.cpp)
