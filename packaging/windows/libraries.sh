# The libraries for Windows, in $prefix.
# shellcheck shell=bash source=packaging/cross.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cross.sh"

prefix=$cache/windows

install_windows_qt() {
    # Debian 12's headers are too old for Qt's support of screen readers.
    debian_13_source mingw-w64
    cp "$sources"/mingw-w64/mingw-w64-headers/include/uiautomation*.h "$sources/qt6-base/src/plugins/platforms/windows"
    rm -r "$sources/mingw-w64"
    # Qt remembers this path, so it must outlast the checkout.
    cp "$root/packaging/windows/toolchain.cmake" "$cache/windows.cmake"
    # Debian's source lacks what tablets need, and this GCC crashes on stack clash protection.
    install_qt "$prefix" -DCMAKE_TOOLCHAIN_FILE="$cache/windows.cmake" -DQT_QMAKE_TARGET_MKSPEC=win32-g++ \
        -DFEATURE_schannel=ON -DINPUT_opengl=no -DFEATURE_tabletevent=OFF -DFEATURE_stack_clash_protection=OFF
}

fetch_qt
once windows-qt install_windows_qt
install_the_rest windows "$prefix" ""
