cmake_minimum_required(VERSION 3.25)
project(AttentionLab VERSION 2.0.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # moc needn't wait for the libraries that a target links
set(CMAKE_AUTOMOC_MOC_OPTIONS -DEIGEN_CORE_H) # moc would spend most of its time reading Eigen
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

option(BUILD_TESTING "Build the tests, the benchmark and the tools" ON)
option(LAB_FUZZ "Link the fuzzing harnesses with libFuzzer; the \"fuzz\" preset has the flags" OFF)
set(LAB_APART "" CACHE STRING "A pattern for sources to compile one by one, such as ^ui/pages/ while working there")

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Svg)
if(NOT EMSCRIPTEN) # a browser does its own networking
    find_package(Qt6 6.4 REQUIRED COMPONENTS Network)
endif()
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(hwy 1.0 REQUIRED)
if(CMAKE_CROSSCOMPILING) # Qt then has a zlib of its own
    find_package(Qt6 REQUIRED COMPONENTS ZlibPrivate)
    add_library(ZLIB::ZLIB ALIAS Qt6::ZlibPrivate)
else()
    find_package(ZLIB REQUIRED)
endif()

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
if(EMSCRIPTEN) # its library takes std::stop_token for an experiment
    target_compile_options(lab_options INTERFACE -msimd128 -D_LIBCPP_ENABLE_EXPERIMENTAL)
elseif(MINGW) # this GCC doesn't align the stack for AVX
    target_compile_options(lab_options INTERFACE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
    target_link_options(lab_options INTERFACE -static -fstack-protector-strong)
endif()

# Compiles each folder of a target's sources as one unit, so that Eigen's and Qt's templates are instantiated once a
# folder. Names that are local to a file must therefore differ within its folder.
function(lab_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # GCC takes the included sources for headers, where a member of a file-local type would be a mistake.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${source}")
        if(NOT LAB_APART OR NOT path MATCHES "${LAB_APART}")
            cmake_path(GET path PARENT_PATH folder)
            string(MAKE_C_IDENTIFIER "${folder}" group)
            set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
endfunction()

# The arrows run one way: app → ui → core.
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(tests/fuzz)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
