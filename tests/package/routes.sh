#!/usr/bin/env bash
# usage: routes.sh ROUTE BUILD_FOLDER. Builds and runs a game in a temporary folder.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
built=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$root/tests/package/game" "$root/tests/package/c_game" .
cp "$root/examples/hello.c" game

if command -v ccache >/dev/null; then
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$work
fi

skip_without() {
    if ! command -v "$1" >/dev/null; then
        echo "skipped: this needs $1"
        exit 0
    fi
}

# expect PATTERN COMMAND...
expect() {
    local output
    output=$("${@:2}")
    if [[ ! $output =~ $1 ]]; then
        echo "${*:2} should print '$1', and printed: $output" >&2
        return 1
    fi
}

# build_game VECTOR_BYTES [CMAKE OPTIONS...]
build_game() {
    cmake -S game -B out -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "${@:2}"
    cmake --build out
    expect "^wits [0-9]+, vectors of $1 bytes: 1 greeting, and the same future$" out/game
    if grep '"command".* -o CMakeFiles/game' out/compile_commands.json | grep -E ' -(W|O|f[^Pv])'; then
        echo "wits gave the game's own source a flag" >&2
        return 1
    fi
}

build_other_programs() {
    cmake --build out --target tool hello_c
    expect "recorded idler" out/tool
    expect "arrested" out/hello_c
}

# copy_source FOLDER
copy_source() {
    mkdir "$1"
    cp -r "$root"/{CHANGELOG.md,CMakeLists.txt,CONTRIBUTING.md,LICENSE,README.md,bindings,cmake,docs,examples,include,src,tools} "$1"
}

# check_manual FOLDER. Each link to a page, a picture or an example must lead to a file.
check_manual() {
    local links page link name='[[:alnum:]_./-]'
    links=$(cd "$1" && grep -oE "\]\(($name+\.(md|svg|png)|(\.\./)*examples$name*)[#)]" README.md docs/*.md docs/*/*.md)
    while IFS=: read -r page link; do
        link=${link:2:${#link}-3}
        if [[ ! -e $1/$(dirname "$page")/$link ]]; then
            echo "$page links to $link, which is not installed" >&2
            return 1
        fi
    done <<<"$links"
}

# use_prefix PREFIX. It was not made for that folder, and no path in it may lead back to this one.
use_prefix() {
    if grep -rlF -e "$root" -e "$built" "$1" --include='*.cmake' --include='*.pc'; then
        echo "these name the folders that they were built in" >&2
        return 1
    fi
    if grep -rliE 'utf8?cpp' "$1" --include='*.cmake' --include='*.pc' --include='*.hpp'; then
        echo "these make a game need utfcpp, which is private to wits" >&2
        return 1
    fi
    check_manual "$1/share/doc/wits"
    expect '"ticks": 60' "$1/bin/wits-demo" heist --seconds 1 --json
    expect "sentry.json" "$1/bin/wits" check "$1/share/wits/characters/sentry.json"
    build_game 12 -DCMAKE_PREFIX_PATH="$1"
}

route_install() {
    cmake --install "$built" --prefix "$work/first" >/dev/null
    mv first "moved prefix"
    use_prefix "$work/moved prefix"
    build_other_programs
    cmake -S c_game -B c_out -DCMAKE_PREFIX_PATH="$work/moved prefix"
    cmake --build c_out
    expect "arrested" c_out/hello_c
}

route_archive() {
    cpack --config "$built/CPackConfig.cmake" -G TGZ -B .
    tar -xf wits-*.tar.gz
    use_prefix "$work/$(basename wits-*.tar.gz .tar.gz)"
}

route_deb() {
    skip_without dpkg-shlibdeps
    cpack --config "$built/CPackConfig.cmake" -G DEB -B .
    expect "libglm-dev.*libstdc\+\+" dpkg-deb --field wits_*.deb Depends
    expect "^$(cd "$root" && grep -oP 'WITS_VERSION_\w+ \K\d+$' include/wits/version.h | paste -sd.)$" \
        dpkg-deb --field wits_*.deb Version
    dpkg-deb --extract wits_*.deb system
    use_prefix "$work/system/usr"
}

route_pkg_config() {
    local flags
    skip_without pkg-config
    cmake --install "$built" --prefix "$work/prefix" >/dev/null
    PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name wits.pc)"):${PKG_CONFIG_PATH:-}
    export PKG_CONFIG_PATH
    LD_LIBRARY_PATH=$(pkg-config --variable=libdir wits):$(pkg-config --variable=libdir fmt)
    export LD_LIBRARY_PATH

    read -ra flags <<<"$(pkg-config --cflags --libs wits-c)"
    "${CC:-cc}" -std=c99 game/hello.c "${flags[@]}" -o hello_c
    expect "arrested" ./hello_c
    read -ra flags <<<"$(pkg-config --cflags --libs wits-io wits-record)"
    "${CXX:-c++}" -std=c++20 game/tool.cpp "${flags[@]}" -o tool
    expect "recorded idler" ./tool
    if [[ -n $(find "$work/prefix" -name 'libwits_recast.*') ]]; then
        read -ra flags <<<"$(pkg-config --cflags --libs wits-recast)"
        "${CXX:-c++}" -std=c++20 game/baker.cpp "${flags[@]}" -o baker
        expect "baked a floor" ./baker
    fi

    # Vectors of another size would corrupt memory, so they must not link.
    read -ra flags <<<"$(pkg-config --cflags --libs wits)"
    if "${CXX:-c++}" -std=c++20 -DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES -DGLM_FORCE_INTRINSICS \
        "$root/examples/hello.cpp" "${flags[@]}" -o hello 2>errors; then
        echo "a game with other GLM settings was linked" >&2
        return 1
    fi
    expect "build_wits_with_the_same_glm_settings" cat errors
}

# FetchContent with static libraries, and then add_subdirectory with shared ones. Both have the game's
# own aligned and left-handed GLM, and the same paths and flags, so that ccache compiles wits once.
route_source() {
    local options=(-DOWN_DEPENDENCIES=ON -DCMAKE_CXX_VISIBILITY_PRESET=default)
    skip_without git
    copy_source origin
    git -C origin init --quiet --initial-branch main
    git -C origin add .
    git -C origin -c user.name=wits -c user.email=wits@example.invalid commit --quiet --no-gpg-sign -m wits
    build_game 16 "${options[@]}" -DWITS_URL="file://$work/origin"
    expect "^libplugin.so libwits.a$" echo "$(find out -name 'lib*.[as]*' -printf '%f\n' | sort | xargs)"
    rm -rf out
    build_game 16 "${options[@]}" -DBUILD_SHARED_LIBS=ON
    expect "libwits.so" ldd out/game
}

# Every library of a subproject, with the system's GLM and fmt, in a game that hides its symbols.
route_subdirectory() {
    copy_source game/wits
    build_game 12 -DBUILD_SHARED_LIBS=ON -DCMAKE_CXX_VISIBILITY_PRESET=hidden
    build_other_programs
}

"route_$1"
