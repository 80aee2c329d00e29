#!/usr/bin/env bash
# CMake takes each tool as one program. A link to this that is named zig-TOOL runs `zig TOOL`, with
# the zig beside that link.
arguments=()
while (($# > 0)); do
    if [[ $1 == -Xlinker && $2 == -exported_symbol ]]; then
        shift 4 # Apple's linker has this option, and zig's lacks it.
    else
        arguments+=("$1")
        shift
    fi
done
exec "$(dirname "$0")/zig" "${0##*/zig-}" "${arguments[@]}"
