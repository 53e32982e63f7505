# What the two cross builds share. Each library is fetched and built once, and kept in the user's cache folder.
# shellcheck shell=bash
set -euo pipefail

qt_version=6.8.2
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/attention-lab/qt-$qt_version
host_qt=$cache/host-qt
sources=$cache/sources
jobs=$(getconf _NPROCESSORS_ONLN)
source "$root/packaging/conda.sh"

# Neither build has a use for these.
qt_left_out=(sql xml printsupport concurrent dbus vulkan mdiarea wizard calendarwidget datetimeedit fontdialog
    colordialog lcdnumber dial textodfwriter)

say() { echo "run: $*" >&2; }

# once NAME COMMAND...: runs the command, unless it has come to a good end under this name before.
once() {
    local mark=$cache/done/$1
    [[ -e $mark ]] && return
    mkdir -p "$cache/done"
    say "preparing $1 in $cache"
    "${@:2}" >&2
    touch "$mark"
}

# Unpacks a source package of Debian 13, with Debian's patches. The system's own apt configuration stays as it is.
debian_13_source() {
    local apt=$cache/apt mirror
    local options=(-o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/none"
        -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o "APT::Sandbox::User=$(id -un)")
    # shellcheck disable=SC2016 # apt fills in the field
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Created-By: Packages' | sed -n 1p)
    [[ $mirror ]] || { say "apt knows no Debian mirror. Run apt-get update, and then this again."; exit 1; }
    rm -rf "$apt/download" "${sources:?}/$1"
    mkdir -p "$apt"/{none,lists/partial,cache,download} "$sources"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$apt/sources.list"
    apt-get "${options[@]}" -qq update
    (cd "$apt/download" && apt-get "${options[@]}" -qq source --only-source --download-only "$1")
    dpkg-source --no-copy --no-check --extract "$apt"/download/*.dsc "$sources/$1" >/dev/null # apt has checked it
    rm -r "$apt/download"
}

# Qt's tools must be of the same version as its source.
fetch_qt() {
    once host-qt from_conda_forge "$host_qt" "qt6-main=$qt_version"
    for package in qt6-base qt6-svg highway; do
        once "$package-source" debian_13_source $package
    done
    grep -q "QT_REPO_MODULE_VERSION \"$qt_version\"" "$sources/qt6-base/.cmake.conf" || {
        say "Debian 13's Qt is no longer $qt_version. Set qt_version in packaging/cross.sh to its version."
        exit 1
    }
}

# install_library SOURCE PREFIX OPTION...: builds in a folder that is thrown away afterwards.
install_library() {
    local work=$2.building-$1
    cmake -S "$sources/$1" -B "$work" -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$2" \
        -DBUILD_SHARED_LIBS=OFF "${@:3}"
    cmake --build "$work" --parallel "$jobs"
    cmake --install "$work" >/dev/null
    rm -rf "$work"
}

# install_qt PREFIX OPTION...
install_qt() {
    local off=("${qt_left_out[@]/#/-DFEATURE_}")
    install_library qt6-base "$1" -DQT_HOST_PATH="$host_qt" -DQT_UNITY_BUILD=ON -DQT_BUILD_EXAMPLES=OFF \
        -DQT_BUILD_TESTS=OFF -DQT_GENERATE_SBOM=OFF "${off[@]/%/=OFF}" "${@:2}"
}

# install_with_qt SOURCE PREFIX OPTION...: with the compiler and the flags of the Qt in that prefix.
install_with_qt() {
    install_library "$1" "$2" -DCMAKE_TOOLCHAIN_FILE="$2/lib/cmake/Qt6/qt.toolchain.cmake" "${@:3}"
}

# Eigen's headers are copied, so that a cross build sees no other header of this system.
install_eigen() {
    mkdir -p "$1/include" "$1/share/eigen3"
    cp -r /usr/include/eigen3 "$1/include"
    cp -r /usr/share/eigen3/cmake "$1/share/eigen3"
}

# install_the_rest PLATFORM PREFIX FLAGS: the libraries beside qt6-base.
install_the_rest() {
    once "$1-svg" install_with_qt qt6-svg "$2" -DQT_UNITY_BUILD=ON -DQT_GENERATE_SBOM=OFF
    once "$1-highway" install_with_qt highway "$2" -DCMAKE_CXX_FLAGS="$3" -DBUILD_TESTING=OFF -DHWY_ENABLE_TESTS=OFF \
        -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_CONTRIB=OFF
    # Of its contributions, which are slow to build, one header is enough.
    once "$1-highway-math" install -D -m 644 -t "$2/include/hwy/contrib/math" "$sources/highway/hwy/contrib/math/math-inl.h"
    once "$1-eigen" install_eigen "$2"
}

# licences NOTICE FILE...: the notice, then the licences of all that both builds contain, then those files.
licences() {
    local file common=/usr/share/common-licenses
    printf '\xef\xbb\xbf' # so that a browser and Notepad take it for UTF-8
    sed "s/@QT@/$(dpkg-parsechangelog -l "$sources/qt6-base/debian/changelog" -S Version)/" "$1"
    for file in "$root"/{LICENSE,resources/fonts/{NOTICE.md,OFL.txt}} $common/{GPL-3,LGPL-3,MPL-2.0,Apache-2.0} \
        "$sources"/{qt6-base,qt6-svg,highway}/debian/copyright /usr/share/doc/libeigen3-dev/copyright "${@:2}"; do
        printf '\n\n======== %s ========\n\n' "$(sed -E "s#^($root|$sources|$cache|/usr/share/[^/]+)/##" <<<"$file")"
        cat "$file"
    done
}

# pack_source ARCHIVE: by name, since a teacher's answer keys may lie in the same folder.
pack_source() {
    tar --create --gzip --file "$1" --directory "$root" --transform 's,^,attention-lab/,S' --owner 0 --group 0 \
        --sort name --exclude __pycache__ .ci .clang-{format,tidy} .github .gitignore CMake{Lists.txt,Presets.json} \
        LICENSE README.md app biome.json core docs packaging resources ruff.toml run tests ui
}

# configure_program FOLDER PREFIX OPTION...
configure_program() {
    [[ -f $1/build.ninja ]] && return
    # Debian's patches would keep a static Qt from linking its plugins.
    cmake -S "$root" -B "$1" -G Ninja -DCMAKE_TOOLCHAIN_FILE="$2/lib/cmake/Qt6/qt.toolchain.cmake" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON \
        -DQT_SKIP_AUTO_PLUGIN_INCLUSION=OFF "${@:3}" >&2
}
