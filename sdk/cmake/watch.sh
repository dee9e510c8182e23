#!/usr/bin/env bash
# watch.sh SOURCES BUILD TARGET COMMAND...
# Builds TARGET, becomes COMMAND, and for as long as that runs builds again whenever a source file
# under SOURCES changes. A server in watch mode then swaps what was rebuilt.
set -euo pipefail
sources=$1 build=$2 target=$3
shift 3

snapshot() {
    find -H "$sources" -mindepth 1 \
        \( -name '.*' -o -name node_modules -o -name build -o -name 'build-*' -o -samefile "$build" \) \
        -prune -o -regextype posix-extended \
        -regex '.*(\.(c|cc|cpp|cxx|h|hh|hpp|hxx|inc|ts|cmake)|/CMakeLists\.txt)' \
        -printf '%p %T@ %s\n' 2>/dev/null || true
}

rebuild() {
    "${CMAKE_COMMAND:-cmake}" --build "$build" --target "$target" \
        --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >&2
}

# Taken before each build, so that a save during the build is not missed.
built=$(snapshot)
rebuild
(
    while sleep 0.2 && kill -0 $$ 2>/dev/null; do
        now=$(snapshot)
        [[ $now != "$built" ]] || continue
        built=$now
        rebuild || echo "strake: the build failed, and the running code stays; mend it and save" >&2
    done
) </dev/null >&2 &
exec "$@"
