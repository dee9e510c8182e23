# shellcheck shell=bash
# What the scripts in tools/ and .ci/ share: packages, configuring and building. Source it.

root=$(cd -- "$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")/.." && pwd)

# shellcheck disable=SC2034 # Each script picks the lists that it needs.
{
    server_packages=(
        g++ cmake ninja-build pkgconf ccache
        cppzmq-dev duktape-dev libabsl-dev libboost-dev libcli11-dev libedit-dev libenet-dev
        libleveldb-dev libmsgpack-cxx-dev libpugixml-dev libsodium-dev
        libyaml-cpp-dev libzmq3-dev libzstd-dev nlohmann-json3-dev zlib1g-dev
    )
    client_packages=(
        libsdl2-dev libsdl2-image-dev libsdl2-mixer-dev libsdl2-ttf-dev fonts-dejavu-core
    )
    # What CMake builds with by default, in a project outside the tree.
    sdk_packages=(make)
    packaging_packages=(dpkg-dev file)
    # Faster AES, which only this architecture has.
    [[ $(uname -m) != x86_64 ]] || server_packages+=(libipsec-mb-dev)
    soak_packages=(python3-msgpack python3-plyvel)
    test_packages=(
        clang-22 libgmock-dev libgtest-dev "${sdk_packages[@]}" "${packaging_packages[@]}"
        python3 python3-cryptography python3-dissononce python3-websockets python3-zmq
        "${client_packages[@]}" "${soak_packages[@]}"
    )
    sanitizer_packages=(clang-22 libclang-rt-22-dev llvm-22)
    lint_packages=(clang-format-19 clang-tidy-22 clang-tools-22 git prometheus python3 shellcheck)
}

# The heaviest source file needs about this much to compile.
megabytes_per_job=1200

say() {
    printf 'strake: %s\n' "$*" >&2
}

# offer_help ARGUMENT... prints the comment that opens the script and exits, if the first asks for it.
offer_help() {
    [[ ${1-} == --help || ${1-} == -h ]] || return 0
    sed -n '1d; /^# shellcheck/d; /^#/!q; s/^# //p' "$0"
    exit 0
}

# install_packages NAME... installs those that are missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        say "this system has no apt; install its equivalents of these Debian packages: $*"
        return
    fi
    local name missing=() as_root=()
    for name in "$@"; do
        if [[ " $(dpkg-query -W -f '${db:Status-Status} ' "$name" 2>&1)" != *" installed "* ]]; then
            missing+=("$name")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    if (($(id -u) != 0)); then
        if ! command -v sudo >/dev/null; then
            say "packages are missing and there is no sudo; as root, run:"
            say "  apt-get update && apt-get install ${missing[*]}"
            return 1
        fi
        as_root=(sudo)
    fi
    say "installing ${missing[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || say "apt-get update failed; trying to install anyway"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing[@]}" >&2
}

# For tests and checks of TypeScript. A Node from elsewhere brings its own npm, and will do.
install_node() {
    command -v npm >/dev/null || install_packages nodejs npm
}

# One job a core, or fewer if memory is short. CMAKE_BUILD_PARALLEL_LEVEL overrides it.
job_count() {
    local cores megabytes limit jobs
    cores=$(nproc)
    megabytes=$(awk '/^MemAvailable:/ { print int($2 / 1024) }' /proc/meminfo)
    limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null || true)
    if [[ $limit =~ ^[0-9]+$ ]] && ((limit >> 20 < megabytes)); then
        megabytes=$((limit >> 20))
    fi
    jobs=$((megabytes / megabytes_per_job))
    ((jobs <= cores)) || jobs=$cores
    ((jobs >= 1)) || jobs=1
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$jobs}"
}

# build_folder PRESET
build_folder() {
    if [[ $1 == release ]]; then echo "$root/build"; else echo "$root/build-$1"; fi
}

# configure PRESET [with-tests]
# Tests are never switched off again, since Ninja would forget what it has built of them.
configure() {
    local folder cache options=()
    folder=$(build_folder "$1")
    cache=$folder/CMakeCache.txt
    # A build folder that was copied along with its checkout would build the original's sources.
    if [[ ! -f $folder/build.ninja || $root/CMakePresets.json -nt $folder/build.ninja ]] ||
        [[ ! $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$cache") -ef $root ]]; then
        options=(--fresh -DSTRAKE_TESTS=OFF)
    fi
    if [[ ${2-} == with-tests ]]; then
        if ((${#options[@]} > 0)) || ! grep -qx 'STRAKE_TESTS:BOOL=ON' "$cache"; then
            options+=(-DSTRAKE_TESTS=ON)
        fi
    fi
    # SDL has been installed since, which nothing tells Ninja.
    if grep -qsx 'sdl_FOUND:INTERNAL=' "$cache" &&
        pkg-config --exists sdl2 SDL2_image SDL2_mixer SDL2_ttf; then
        options+=(-Usdl_FOUND)
    fi
    if ((${#options[@]} > 0)); then
        say "configuring the $1 build"
        (cd "$root" && cmake --preset "$1" "${options[@]}" >/dev/null)
    fi
}

# build PRESET TARGET...
build() {
    cmake --build "$(build_folder "$1")" --parallel "$(job_count)" --target "${@:2}" >&2
}

# run_tests PRESET [CTEST_OPTION...]
run_tests() {
    install_node
    configure "$1" with-tests
    build "$1" all
    ctest --test-dir "$(build_folder "$1")" --parallel "$(job_count)" --output-on-failure \
        --no-tests=error "${@:2}"
}
