# Programs that Debian 12 lacks, or has too old, come from conda-forge into the user's cache folder.
# shellcheck shell=bash

# from_conda_forge FOLDER PACKAGE...: does nothing if the folder has just these already.
from_conda_forge() {
    [[ $(cat "$1/packages" 2>/dev/null) == "${*:2}" ]] && return
    command -v micromamba >/dev/null || {
        echo "run: conda-forge has ${*:2}. Install micromamba, as its manual says, and run this again." >&2
        exit 1
    }
    rm -rf "$1"
    micromamba create --yes --quiet --root-prefix "${XDG_CACHE_HOME:-$HOME/.cache}/attention-lab/conda" --prefix "$1" \
        --override-channels -c conda-forge "${@:2}" >&2 || exit
    echo "${*:2}" >"$1/packages"
}

# use_tools NAME PACKAGE...: puts their programs on the path.
use_tools() {
    local folder=${XDG_CACHE_HOME:-$HOME/.cache}/attention-lab/$1
    from_conda_forge "$folder" "${@:2}"
    PATH=$PATH:$folder/bin
}
