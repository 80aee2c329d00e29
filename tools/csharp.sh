# shellcheck shell=bash disable=SC2154
# Builds, tests, lints and packs the C# binding. ./run sources it.

# Version 8 is the last long-term one that has the reference assemblies of .NET Standard 2.1 built in.
dotnet_version=8.0
csharp_tests=bindings/csharp/Tests

# Puts `dotnet` on the PATH: conda-forge's, or with no micromamba the one that is installed. It
# fails if there is neither.
need_dotnet() {
    local prefix=$root/build/conda/dotnet
    if need_conda "$prefix" "dotnet-sdk=$dotnet_version"; then
        export DOTNET_ROOT=$prefix/lib/dotnet PATH=$prefix/lib/dotnet:$PATH
    elif ! command -v dotnet >/dev/null; then
        echo "run: C# is left out, since it needs the .NET SDK $dotnet_version, or micromamba to install it from conda-forge" >&2
        return 1
    fi
    # It calls no server, and leaves no process behind and nothing outside the build folder.
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 \
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false \
        MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false DOTNET_CLI_HOME=$root/build/csharp/home
}

# build_csharp PROJECT. The analyzers and the nullable checks are part of every build.
build_csharp() {
    dotnet build "$root/$1" --configuration Release --verbosity quiet -consoleLoggerParameters:NoSummary >&2
}

# The native library must be built. A .NET program finds it by the loader's path.
with_native_library() {
    LD_LIBRARY_PATH=$root/build/lib DYLD_LIBRARY_PATH=$root/build/lib "$@"
}

# pack_csharp NATIVE OUTPUT. NATIVE has a folder for each system, such as linux-x64/native.
pack_csharp() {
    dotnet pack "$root/bindings/csharp/Wits" --configuration Release --verbosity quiet \
        -property:NativeLibraries="$1" --output "$2"
}

# Builds the manual's first program in a new project outside the checkout, from a folder of packages.
check_nuget_package() (
    local work
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work" || return
    export NUGET_PACKAGES=$work/cache
    dotnet new console --no-restore --no-update-check --output game >/dev/null
    cd game || return
    printf '<configuration><packageSources><clear/><add key="wits" value="%s"/></packageSources></configuration>\n' \
        "$1" >nuget.config
    dotnet add package Wits >/dev/null
    cp "$root/tests/package/csharp_game/Program.cs" .
    awk '/^```text$/ && !seen { seen = 1; inside = 1; next } /^```$/ { inside = 0 } inside' "$root/docs/csharp.md" >expected.txt
    dotnet run --verbosity quiet | diff expected.txt -
    echo "the NuGet package works in a new project"
)

# Tests the binding on .NET and on Mono. The library and the program `wits` must be built.
check_csharp() (
    local bin=$root/build/csharp/bin native=$root/build/csharp/native packages=$root/build/csharp/packages
    need mono
    need_dotnet
    build_csharp "$csharp_tests"
    with_native_library dotnet "$bin/Tests/release_net8.0/Tests.dll" "$root" "$(command -v dotnet)"
    with_native_library mono "$bin/Tests/release_netstandard2.1/Tests.dll" "$root" "$(command -v mono)"
    diff <(with_native_library dotnet "$bin/Colony/release_net8.0/Colony.dll") \
        <(with_native_library mono "$bin/Colony/release_netstandard2.1/Colony.dll")
    "$root/build/bin/wits" check "$root"/examples/colony/{colonist,stations,thief,wolf}.json

    rm -rf "$native" "$packages"
    install -D "$root/build/lib/libwits_c.so" "$native/linux-x64/native/libwits_c.so"
    pack_csharp "$native" "$packages"
    check_nuget_package "$packages"
)

# Packs the library of build/package, and one for Windows. No library for macOS has ever been run.
package_csharp() (
    local native=$root/build/package/native
    if [[ $(uname -sm) != 'Linux x86_64' ]]; then
        echo "run: the NuGet package is left out, since it is made on x86-64 Linux" >&2
        return
    fi
    need_dotnet || return 0
    rm -rf "$native"
    build_for_windows wits_c
    install -D --strip "$root/build/package/lib/libwits_c.so" "$native/linux-x64/native/libwits_c.so"
    install -D --strip --strip-program=x86_64-w64-mingw32-strip "$root/build/windows/bin/libwits_c.dll" \
        "$native/win-x64/native/wits_c.dll"
    pack_csharp "$native" "$root/build/packages"
    check_nuget_package "$root/build/packages"
)

play_colony() {
    need_dotnet
    build_csharp examples/colony
    with_native_library dotnet "$root/build/csharp/bin/Colony/release_net8.0/Colony.dll" "$@"
}

# format_csharp [OPTIONS OF dotnet format...]
format_csharp() (
    local project
    need_dotnet || return 0
    for project in bindings/csharp/Wits examples/colony "$csharp_tests"; do
        dotnet format "$root/$project" "$@"
    done
    dotnet format whitespace --folder "$root/tests/package/csharp_game" "$@"
)

lint_csharp() (
    need_dotnet || return 0
    build_csharp "$csharp_tests"
    format_csharp --verify-no-changes
)
