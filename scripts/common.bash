# shellcheck shell=bash
# Sourced by the scripts here. It moves to the root of the checkout.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build=${SSF_BUILD_DIR:-build}

# phase NAME COMMAND…: runs the command, and says how long it took.
phase() {
    local TIMEFORMAT="== $1 took %0R s (%0U s user, %0S s system)"
    echo "== $1"
    time "${@:2}"
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages LIST…: installs what is missing of the lists in scripts/packages.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt-get here, so install what scripts/packages lists by hand."
        return
    fi
    local present list missing=()
    # A package counts if another provides it, as some builds of Node.js do npm.
    present=$(dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Provides}\n' |
        grep '^installed ' | tr -s ' ,' '\n')
    for list in "$@"; do
        mapfile -t -O "${#missing[@]}" missing < <(grep '^[a-z]' "scripts/packages/$list.txt" | grep -vxFf <(echo "$present"))
    done
    ((${#missing[@]} > 0)) || return 0
    as_root apt-get update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"
}

# configure OPTION…: a new build folder gets Ninja; an old one keeps its settings.
configure() {
    local first_time=()
    [[ -e $build/CMakeCache.txt ]] || first_time=(-G Ninja)
    cmake -S . -B "$build" "${first_time[@]}" "$@"
}

compile() {
    cmake --build "$build" --parallel "$(nproc)" "$@"
}

run_tests() {
    ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 900 "$@"
}
