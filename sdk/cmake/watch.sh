#!/usr/bin/env bash
# watch.sh SOURCES BUILD TARGET COMMAND...
# Builds TARGET, becomes COMMAND, and for as long as that runs builds again whenever a source file
# under SOURCES changes. A server in watch mode then swaps what was rebuilt. BUILD is absolute.
set -euo pipefail
sources=$1 build=$2 target=$3
shift 3

snapshot() {
    env -C "$sources" find . -mindepth 1 -regextype posix-extended \
        \( -name '.*' -o -name node_modules -o -samefile "$build" -o -type d -regex '\./build(-[^/]*)?' \) \
        -prune -o -regex '.*(\.(c|cc|cpp|cxx|h|hh|hpp|hxx|inc|cmake)|/CMakeLists\.txt)' \
        -printf '%T@,%s %P\n' 2>/dev/null || true
}

# note_edit BEFORE AFTER tells a unity build of a file that was saved alone; see StrakeModule.cmake.
# Several at once are rather a checkout than someone's editing.
note_edit() {
    local list=$build/edited.txt saved
    [[ -f $list ]] || return 0
    saved=$(comm -13 <(sort <<<"$1") <(sort <<<"$2") | cut -d ' ' -f 2-)
    [[ $saved == *.cpp && $saved != *$'\n'* ]] || return 0
    grep -qxF -- "$saved" "$list" || printf '%s\n' "$saved" >>"$list"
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
        note_edit "$built" "$now"
        built=$now
        rebuild || echo "strake: the build failed, and the running code stays; mend it and save" >&2
    done
) </dev/null >&2 &
exec "$@"
