name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The oldest supported system, whose glibc is then the tarball's floor.
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: ./dev test
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with: {name: linux, path: build/packages/sandscope*, if-no-files-found: error}

  flatpak:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: |
          sudo apt-get update
          sudo apt-get install -y flatpak flatpak-builder
          flatpak remote-add --user flathub https://dl.flathub.org/repo/flathub.flatpakrepo
          flatpak-builder --user --install-deps-from=flathub --repo=build/repo build/flatpak \
            packaging/flatpak/org.sandscope.Sandscope.yml
          flatpak build-bundle build/repo sandscope.flatpak org.sandscope.Sandscope
      - uses: actions/upload-artifact@v4
        with: {name: flatpak, path: sandscope.flatpak, if-no-files-found: error}

  windows:
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: ucrt64
          pacboy: >-
            gcc:p cmake:p ninja:p qt6-base:p qt6-svg:p qtkeychain-qt6:p simdjson:p yaml-cpp:p
            tl-expected:p librsvg:p imagemagick:p nsis:p
      - shell: msys2 {0}
        run: |
          cmake -S . -B build/windows -G Ninja
          cmake --build build/windows
          build/windows/sandscope.com list --demo
          cpack --config build/windows/CPackConfig.cmake -B build/packages
      - uses: actions/upload-artifact@v4
        with: {name: windows, path: build/packages/sandscope*, if-no-files-found: error}

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: |
          brew install ninja qt qtkeychain simdjson yaml-cpp tl-expected librsvg
          cmake -S . -B build/macos -G Ninja -DCMAKE_MACOSX_BUNDLE=ON
          cmake --build build/macos
          build/macos/sandscope.app/Contents/MacOS/sandscope list --demo
          cpack --config build/macos/CPackConfig.cmake -B build/packages
      - uses: actions/upload-artifact@v4
        with: {name: macos, path: build/packages/sandscope*, if-no-files-found: error}

  draft:
    # It waits for every format, but one that has never been built may fail.
    if: ${{ !cancelled() && github.ref_type == 'tag' && needs.linux.result == 'success' }}
    needs: [linux, flatpak, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {merge-multiple: true}
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum sandscope* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes sandscope* SHA256SUMS
