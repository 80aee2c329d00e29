#!/usr/bin/env bash
# CMake takes each tool as one program. A link to this that is named zig-TOOL runs `zig TOOL`, with
# the zig beside that link.
arguments=()
for argument in "$@"; do
    # Apple's linker has this option, and zig's lacks it.
    [[ $argument == -Wl,-exported_symbol,* ]] || arguments+=("$argument")
done
exec "$(dirname "$0")/zig" "${0##*/zig-}" "${arguments[@]}"
