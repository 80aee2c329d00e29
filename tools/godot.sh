# shellcheck shell=bash disable=SC2154
# Builds, plays, tests and packs the Godot add-on. ./run sources it.

# need_godot sets these. The template is what an exported game runs on, and is empty if there is none.
godot=
godot_template=

# Finds Godot 4.6 or later: the one on the PATH, or else Debian's. It fails if there is neither.
need_godot() {
    local folder=$root/build/godot/engine candidate
    for candidate in godot godot4; do
        if command -v "$candidate" >/dev/null && [[ $("$candidate" --version) =~ ^4\.([6-9]|[1-9][0-9]) ]]; then
            godot=$(command -v "$candidate")
            return
        fi
    done
    if [[ ! -x $folder/godot && -z ${WITS_NO_INSTALL:-} && $(uname -sm) == 'Linux x86_64' ]] && command -v apt-get >/dev/null; then
        echo "run: fetching Godot 4 from Debian into $folder" >&2
        need godot && "$root/tools/get_godot.sh" "$folder" >&2
    fi
    if [[ ! -x $folder/godot ]]; then
        echo "run: the Godot add-on is skipped, since there is no Godot 4.6 on the PATH, and none could be fetched" >&2
        return 1
    fi
    godot=$folder/godot
    godot_template=$folder/template
}

# A build folder that the tests have configured stays as it is, so that nothing is compiled again.
build_godot_library() {
    [[ -f $root/build/build.ninja ]] || build_programs wits_c
    cmake -S "$root" -B "$root/build" -DWITS_GODOT="$godot" >/dev/null
    build build wits_godot
}

# lay_out_addon FOLDER LIBRARIES... makes FOLDER/addons/wits.
lay_out_addon() {
    local addon=$1/addons/wits version
    version=$(sed -nE 's/^#define WITS_VERSION_(MAJOR|MINOR|PATCH) ([0-9]+)$/\2/p' "$root/include/wits/version.h" | paste -sd .)
    mkdir -p "$addon/bin"
    cp -R "$root/bindings/godot/addons/wits/." "$root/LICENSE" "$addon"
    sed "s/@PROJECT_VERSION@/$version/" "$root/bindings/godot/addons/wits/plugin.cfg" >"$addon/plugin.cfg"
    cp -f "${@:2}" "$addon/bin"
}

# zip_addon ZIP LIBRARIES...
zip_addon() (
    local work
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    lay_out_addon "$work" "${@:2}"
    cd "$work" && cmake -E tar cf "$1" --format=zip addons
)

package_godot() (
    local libraries=$root/build/package/godot
    [[ $(uname -sm) == 'Linux x86_64' ]] && need_godot || return 0
    cmake -S "$root" -B "$root/build/package" -DWITS_GODOT="$godot" >/dev/null
    build build/package wits_godot
    build_for_windows wits_c
    cmake -S "$root" -B "$root/build/windows" -DWITS_GODOT="$godot" >/dev/null
    build build/windows wits_godot
    install -D --strip "$root/build/package/lib/libwits_godot.so" "$libraries/libwits_godot.so"
    install -D --strip --strip-program=x86_64-w64-mingw32-strip "$root/build/windows/lib/libwits_godot.dll" \
        "$libraries/libwits_godot.dll"
    zip_addon "$root/build/packages/wits-godot.zip" "$libraries"/libwits_godot.{so,dll}
    echo "the Godot add-on is build/packages/wits-godot.zip"
)

# Runs a command, and fails if Godot reports an error or a warning, as it does for a leak at exit.
expect_no_complaint() {
    local log
    if ! log=$(timeout 600 "$@" 2>&1) || grep -qE '^(SCRIPT ERROR|ERROR|WARNING)' <<<"$log"; then
        echo "$log" >&2
        echo "run: this failed or complained: $*" >&2
        return 1
    fi
}

# run_godot_tests COMMAND... The tests judge what is logged while they run, and this judges the rest.
run_godot_tests() {
    local log
    if ! log=$(timeout 600 "$@" 2>&1) || ! grep -qE '^[0-9]+ tests, 0 failed' <<<"$log" ||
        sed '1,/^[0-9]* tests, /d' <<<"$log" | grep -qE '^(SCRIPT ERROR|ERROR|WARNING)'; then
        echo "$log" >&2
        return 1
    fi
    grep -E '^(passed|skipped|[0-9]+ tests)' <<<"$log"
}

# make_godot_project FOLDER SOURCES... copies the sources' contents and the add-on, and imports them.
make_godot_project() {
    local source
    mkdir -p "$1"
    for source in "${@:2}"; do
        cp -R "$source/." "$1"
    done
    [[ -f $1/project.godot ]] || echo 'config_version=5' >"$1/project.godot"
    [[ -d $1/addons/wits && $1 != "$root"/* ]] || lay_out_addon "$1" "$root/build/lib/libwits_godot.so"
    # Godot 4.6 crashes if it quits in the frame in which it has first loaded an extension.
    expect_no_complaint "$godot" --headless --path "$1" --import --quit-after 60
}

# Makes a folder outside the checkout, in $work, where Godot also keeps its settings and saves.
enter_godot_sandbox() {
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    export XDG_DATA_HOME=$work/home XDG_CONFIG_HOME=$work/home XDG_CACHE_HOME=$work/home
    cd "$work" || return
}

# unzip_addon FOLDER
unzip_addon() {
    [[ -f $work/wits.zip ]] || zip_addon "$work/wits.zip" "$root/build/lib/libwits_godot.so"
    mkdir -p "$1"
    cmake -E chdir "$1" cmake -E tar xf "$work/wits.zip"
}

# Writes each of the tutorial's listings whose first line names a file, and its tree of nodes.
write_tutorial_files() {
    mkdir -p "$1"
    awk -v folder="$1" '
        /^```/ { is_first = !is_inside; is_inside = !is_inside; file = ""; next }
        is_first && /^(#|\/\/) [a-z_]+\.(gd|wits)$/ { file = folder "/" $2 ".txt" }
        is_first && /^Level / { file = folder "/nodes.txt" }
        { is_first = 0 }
        file != "" { print > file }' "$root/docs/godot.md"
}

make_tutorial_project() {
    unzip_addon "$work/tutorial"
    write_tutorial_files "$work/tutorial/listings"
    cp -R "$root/tests/godot/suite" "$work/tutorial"
    make_godot_project "$work/tutorial"
    cp -R "$root/tests/godot/tutorial/." "$work/tutorial"
}

# A plugin follows the tutorial in the editor, and the game that it saves is then played.
check_godot_tutorial() {
    local play=("$godot" --headless --fixed-fps 60 --path "$work/tutorial" --script suite/run.gd --)
    make_tutorial_project
    run_godot_tests "$godot" --headless --editor --path "$work/tutorial" -- --follow-tutorial
    run_godot_tests "${play[@]}" game
    run_godot_tests "${play[@]}" suite
    echo "the same with Jolt Physics:"
    printf '[physics]\n3d/physics_engine="Jolt Physics"\n' >"$work/tutorial/override.cfg"
    run_godot_tests "${play[@]}" game
    run_godot_tests "${play[@]}" suite
}

# The last test saves in mid-chase, and a new process goes on from that.
check_godot_demo() {
    local part
    for part in play resume; do
        run_godot_tests "$@" --headless --fixed-fps 60 -- "$part"
    done
}

make_demo_project() {
    unzip_addon "$work/demo"
    cp -R "$root/tests/godot/suite" "$work/demo"
    rm "$work"/demo/suite/*_test.gd
    make_godot_project "$work/demo" "$root/examples/godot" "$root/tests/godot/demo"
}

check_godot_export() {
    local game=$work/exported/game
    mkdir "$work/exported"
    # An exported game takes no --script, so the tests are its main loop.
    sed -i 's|^run/main_scene=.*|&\nrun/main_loop_type="TestRun"|' "$work/demo/project.godot"
    if [[ -n $godot_template ]]; then
        sed -i "s|@TEMPLATE@|$godot_template|" "$work/demo/export_presets.cfg"
        expect_no_complaint "$godot" --headless --path "$work/demo" --export-release Linux "$game"
        rm -rf "$work/demo"
        check_godot_demo "$game"
    else
        expect_no_complaint "$godot" --headless --path "$work/demo" --export-pack Linux "$game.pck"
        install -D "$root/build/lib/libwits_godot.so" "$work/exported/addons/wits/bin/libwits_godot.so"
        rm -rf "$work/demo"
        (cd "$work/exported" && check_godot_demo "$godot" --main-pack "$game.pck")
    fi
}

check_godot() (
    local work
    export WITS_GODOT_LEVEL=${WITS_GODOT_LEVEL:-$root/../shared/data/meshes/godot_level.obj}
    enter_godot_sandbox
    check_godot_tutorial
    make_demo_project
    check_godot_demo "$godot" --path "$work/demo" --script suite/run.gd
    echo "the same in an exported game:"
    check_godot_export
    echo "godot: passed"
)

# Godot's own analyzer is the type checker and the linter. strict.cfg makes errors of its warnings.
lint_gdscript() (
    local work listing
    find "$root"/{benchmarks,bindings,examples,tests}/godot -name '*.gd' -exec awk '
        { gsub(/\t/, "    ") }
        length > 100 && !/[^ -~]/ { print FILENAME ":" FNR ": over 100 columns"; is_bad = 1 }
        END { exit is_bad }' {} +
    need_godot || return 0
    build_godot_library
    enter_godot_sandbox
    make_tutorial_project
    cp -R "$root/tests/godot/demo/." "$root/benchmarks/godot" "$work/tutorial"
    make_godot_project "$work/tutorial" "$root/examples/godot" "$root/tests/godot/checks"
    for listing in "$work"/tutorial/listings/*.gd.txt; do
        mv "$listing" "${listing%.txt}"
    done
    cp "$root/tests/godot/checks/strict.cfg" "$work/tutorial/override.cfg"
    expect_no_complaint "$godot" --headless --path "$work/tutorial" --script compile_all.gd
)

bench_godot() (
    local work
    enter_godot_sandbox
    make_godot_project "$work/bench" "$root/benchmarks/godot"
    "$godot" --no-header --headless --fixed-fps 60 --path "$work/bench" --script bench.gd
)

draw_godot_pictures() (
    local work screen=(xvfb-run --auto-servernum --server-args '-screen 0 1600x900x24')
    need_godot || return 0
    build_godot_library
    enter_godot_sandbox
    make_demo_project
    "${screen[@]}" "$godot" --audio-driver Dummy --fixed-fps 60 --path "$work/demo" --script picture.gd -- "$root/docs/pictures"
    make_tutorial_project
    "${screen[@]}" "$godot" --audio-driver Dummy --rendering-method gl_compatibility --editor --path "$work/tutorial" -- \
        --follow-tutorial "$root/docs/pictures"
)

# run_godot [--test | --bench | ARGUMENTS OF GODOT...]
run_godot() {
    if ! need_godot; then
        [[ ${1:-} == --test ]]
        return
    fi
    build_godot_library
    case ${1:-} in
    --test) check_godot ;;
    --bench) bench_godot ;;
    *)
        make_godot_project "$root/build/godot/demo" "$root/examples/godot"
        exec "$godot" --path "$root/build/godot/demo" "$@"
        ;;
    esac
}
