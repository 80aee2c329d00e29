# shellcheck shell=bash disable=SC2154
# Holds other compilers, flags and platforms to tests/project/hashes.txt. ./run sources it.

# build_hashes NAME COMPILER FLAGS [CMAKE OPTIONS...]
build_hashes() {
    local folder=build/platforms/$1
    cmake -S "$root/tests/platforms" -B "$root/$folder" -G Ninja -DCMAKE_UNITY_BUILD=ON \
        -DCMAKE_UNITY_BUILD_BATCH_SIZE=28 -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
        -DCMAKE_CXX_COMPILER="$2" -DCMAKE_CXX_FLAGS="$3" "${@:4}" >/dev/null
    build "$folder" hashes
}

under_wine() { WINEDEBUG=-all WINEPREFIX="$root/build/platforms/wine" wine "$@"; }

# Builds a platform, and sets `hashes` to the command that runs it.
prepare_platform() {
    local clang program=$root/build/platforms/$1/hashes
    need build clang
    clang=$(llvm_tool clang++)
    hashes=("$program")
    case $1 in
    gcc-O0) build_hashes "$1" g++ -O0 ;;
    gcc-O3) build_hashes "$1" g++ '-O3 -march=native -ffp-contract=fast' ;;
    clang-O0) build_hashes "$1" "$clang" '-O0 -DWITS_NO_VECTORS' ;;
    clang-O3) build_hashes "$1" "$clang" '-O3 -march=native' ;;
    libc++)
        need libc++
        build_hashes "$1" "$clang" '-O1 -stdlib=libc++'
        ;;
    aligned)
        build_hashes "$1" "$clang" "-O0 -fsanitize=alignment -fno-sanitize-recover=all \
            -DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES -DGLM_FORCE_INTRINSICS -DGLM_FORCE_LEFT_HANDED"
        ;;
    aarch64)
        need aarch64
        build_hashes "$1" aarch64-linux-gnu-g++ '-O2 -static -Wno-psabi' \
            -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
        hashes=(qemu-aarch64 "$program")
        ;;
    windows)
        need mingw wine
        build_hashes "$1" x86_64-w64-mingw32-g++-posix '-O2 -static -Wa,-mbig-obj' -DCMAKE_SYSTEM_NAME=Windows
        hashes=(under_wine "$program.exe")
        ;;
    wasm)
        local prefix=$root/build/conda/emscripten toolchain
        need_conda_or_fail "$prefix" emscripten=4.0
        toolchain=$(find "$prefix/lib" -name Emscripten.cmake -path '*/Platform/*')
        local -x PATH=$prefix/bin:$PATH
        # CMake drops its cache on a second run unless the compiler has the toolchain's own path.
        build_hashes "$1" "${toolchain%/cmake/Modules/*}/em++" -O1 -Wno-dev -DCMAKE_TOOLCHAIN_FILE="$toolchain" \
            -DCMAKE_EXE_LINKER_FLAGS='-sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME'
        build build/platforms/wasm aligned-state hello_c
        hashes=("$prefix/bin/node" "$program.js")
        ;;
    races) build_hashes "$1" "$clang" '-O0 -g1 -fsanitize=thread -DWITS_NO_VECTORS' ;;
    esac
}

# expect_hashes NAME [OPTIONS...]
expect_hashes() {
    local log=$root/build/platforms/$1.log
    if ! "${hashes[@]}" "${@:2}" 2>"$log" | tr -d '\r' | diff "$root/tests/project/hashes.txt" -; then
        cat "$log" >&2
        echo "run: $* does not give the hashes in tests/project/hashes.txt" >&2
        return 1
    fi
    echo "same hashes: $*"
}

# Each writes saves of its own, and goes on from those of the one before. As all saves must be the
# same bytes, any platform goes on from those of any other.
# check_platforms [NAME...]
check_platforms() (
    local name previous=
    rm -rf "$root/build/platforms/saves"
    mkdir -p "$root/build/platforms/saves"
    cd "$root/build/platforms/saves" || return
    for name in "$@"; do
        prepare_platform "$name"
        mkdir "$name"
        expect_hashes "$name" --save "$name"
        diff -r "${previous:=$name}" "$name"
        # The WebAssembly build has no threads.
        expect_hashes "$name" --load "$previous" --threads "$([[ $name == wasm ]] && echo 1 || echo 2)"
        if [[ $name == *O3 ]]; then
            expect_hashes "$name" --threads 8
            expect_hashes "$name" --shuffle 1
        fi
        previous=$name
    done
)

# ThreadSanitizer ends the run at the first race. This build has no vector instructions, and must
# give the same hashes as a program that has.
# check_races TICKS PROGRAM
check_races() {
    local log=$root/build/platforms/races.log found
    prepare_platform races
    if ! found=$(TSAN_OPTIONS=halt_on_error=1 "${hashes[@]}" --threads 3 --ticks "$1" 2>"$log") ||
        ! "$root/$2" --ticks "$1" 2>>"$log" | diff - <(echo "$found"); then
        cat "$log" >&2
        return 1
    fi
    echo "no races in $1 ticks of each scene, and the same hashes without vector instructions"
}

# Compiles and links for macOS on Arm, with aligned GLM vectors. Nothing here can run the result.
check_macos() {
    local prefix=$root/build/conda/zig folder=build/platforms/macos tool
    need_conda_or_fail "$prefix" zig=0.15
    local -x ZIG_GLOBAL_CACHE_DIR=$root/build/platforms/zig-cache ZIG_LOCAL_CACHE_DIR=$root/build/platforms/zig-cache
    for tool in cc c++ ar ranlib; do
        ln -sf "$root/tools/zig.sh" "$prefix/bin/zig-$tool"
    done
    # CMake insists on Apple's install_name_tool, which this build never calls.
    build_hashes macos "$prefix/bin/zig-c++" \
        '-target aarch64-macos.14.0 -O0 -g0 -fno-sanitize=undefined -DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES -DGLM_FORCE_INTRINSICS' \
        -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_PROCESSOR=arm64 -DCMAKE_CXX_COMPILER_LAUNCHER= \
        -DCMAKE_C_COMPILER="$prefix/bin/zig-cc" -DCMAKE_C_FLAGS='-target aarch64-macos.14.0 -fno-sanitize=undefined' \
        -DCMAKE_AR="$prefix/bin/zig-ar" -DCMAKE_RANLIB="$prefix/bin/zig-ranlib" \
        -DCMAKE_INSTALL_NAME_TOOL="$(type -P false)"
    build "$folder" aligned-state difficult-host hello_c
    file "$root/$folder/hashes" | grep -q 'Mach-O 64-bit arm64'
    if echo '#include <wits/wits.hpp>' | "$prefix/bin/zig-c++" -target aarch64-macos.13.0 -std=c++20 -I "$root/include" \
        -I "$root/$folder/borrowed" -x c++ -c - -o "$root/$folder/old.o" 2>"$root/$folder/old.log"; then
        echo "run: a build for macOS 13 should have stopped" >&2
        return 1
    fi
    grep -q 'wits needs macOS 14' "$root/$folder/old.log"
    echo "compiled and linked for macOS on Arm"
}

# check_platforms must have built these.
check_wasm_programs() {
    local node=$root/build/conda/emscripten/bin/node
    "$node" "$root/build/platforms/wasm/aligned-state.js"
    "$node" "$root/build/platforms/wasm/hello_c.js" | grep '6.7 s: arrested'
}

# build_for_windows TARGETS... The library is the one that the NuGet package gets.
build_for_windows() {
    need build mingw
    configure release -B "$root/build/windows" --toolchain "$root/tools/windows.cmake" \
        -DWITS_BUILD_TESTS=OFF -DWITS_BUILD_TBB=OFF -DWITS_INSTALL=OFF
    build build/windows "$@"
}

# The C library stands alone, and it and the programs take paths in any language.
check_windows_programs() (
    local bin=$root/build/windows/bin
    export LC_ALL=C.UTF-8
    need wine
    build_for_windows wits_c wits_tool wits-demo hello_c
    if x86_64-w64-mingw32-objdump -p "$bin/libwits_c.dll" | grep 'DLL Name' | grep -viE 'kernel32|msvcrt'; then
        echo "run: wits_c.dll needs these too" >&2
        return 1
    fi
    x86_64-w64-mingw32-gcc-posix -I "$root/include" "$root/tests/platforms/paths.c" "$bin/libwits_c.dll" -o "$bin/paths.exe"
    rm -rf "$root/build/windows/work"
    mkdir -p "$root/build/windows/work/größe"
    cd "$root/build/windows/work" || return
    cp "$root/examples/characters/sentry.json" größe/狼.json
    under_wine "$bin/hello_c.exe" | grep '6.7 s: arrested'
    under_wine "$bin/paths.exe" | grep -a 'the path is not UTF-8'
    under_wine "$bin/wits.exe" check größe/狼.json | grep '狼'
    under_wine "$bin/wits-demo.exe" guard --seconds 1 --json --record größe/запись.rec >/dev/null
    under_wine "$bin/wits.exe" inspect größe/запись.rec -o größe/頁.html
    test -s größe/頁.html
)
