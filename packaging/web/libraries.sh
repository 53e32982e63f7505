# Emscripten, and the libraries for WebAssembly in $prefix.
# shellcheck shell=bash source=packaging/cross.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cross.sh"

emscripten_version=3.1.58
prefix=$cache/web
export EMSDK=$cache/emsdk
export PATH=$EMSDK/conda/bin:$PATH

# Qt looks for the folders of an emsdk.
install_emscripten() {
    rm -rf "$EMSDK" && mkdir -p "$EMSDK/upstream"
    from_conda_forge "$EMSDK/conda" emscripten=$emscripten_version
    ln -s "../conda/lib/emscripten-$emscripten_version" "$EMSDK/upstream/emscripten"
    echo "EMSCRIPTEN_ROOT = emsdk_path + '/upstream/emscripten'" >"$EMSDK/.emscripten"
}

install_web_qt() {
    # With deep colours, Qt would widen each pixel under a letter to 64 bits and narrow it again. Without them it draws
    # a clipped letter in the wrong colour and place, which this mends.
    sed -i 's/(dest + xp - x, coverage, srcColor, color,/(dest + xp - start, coverage, srcColor, c,/' \
        "$sources/qt6-base/src/gui/painting/qdrawhelper.cpp"
    install_qt "$prefix" -DQT_QMAKE_TARGET_MKSPEC=wasm-emscripten -DFEATURE_optimize_size=ON \
        -DFEATURE_thread=ON -DFEATURE_wasm_exceptions=ON -DFEATURE_wasm_simd128=ON -DFEATURE_testlib=OFF \
        -DFEATURE_raster_64bit=OFF -DFEATURE_raster_fp=OFF
}

fetch_qt
once emscripten install_emscripten
once web-qt install_web_qt
install_the_rest web "$prefix" "-pthread -msimd128 -fwasm-exceptions"
