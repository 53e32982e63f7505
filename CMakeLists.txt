cmake_minimum_required(VERSION 3.25)
project(AttentionLab VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

option(BUILD_TESTING "Build the tests, the benchmark and the tools" ON)
option(LAB_FUZZ "Link the fuzzing harnesses with libFuzzer; the \"fuzz\" preset has the flags" OFF)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Widgets Svg)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(hwy 1.0 REQUIRED)

# What every target of ours is compiled with.
add_library(lab_options INTERFACE)
target_include_directories(lab_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(lab_options INTERFACE QT_NO_KEYWORDS QT_DISABLE_DEPRECATED_BEFORE=0x060400)
if(MSVC)
    target_compile_options(lab_options INTERFACE /W4 /utf-8)
else()
    # Designated initializers leave members at their defaults on purpose.
    target_compile_options(lab_options INTERFACE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
endif()

# The arrows run one way: app → ui → core.
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(tests/fuzz)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
