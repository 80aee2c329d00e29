name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 40
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - run: .ci/run

  macos:
    runs-on: macos-15
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: brew install ninja glm fmt utf8cpp cli11 nlohmann-json catch2
      - run: cmake -S . -B out -G Ninja -DCMAKE_UNITY_BUILD=ON -DWITS_CHECK_HEADERS=OFF
      - run: cmake --build out
      - run: ctest --test-dir out --parallel 3 --output-on-failure

  msvc:
    runs-on: windows-2022
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: vcpkg install --triplet x64-windows-static-md glm fmt utfcpp cli11 nlohmann-json catch2 zlib
      - run: >-
          cmake -S . -B out -DCMAKE_UNITY_BUILD=ON -DVCPKG_TARGET_TRIPLET=x64-windows-static-md
          "-DCMAKE_TOOLCHAIN_FILE=$env:VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build out --config Release --parallel
      - run: ctest --test-dir out --build-config Release --parallel 4 --output-on-failure
