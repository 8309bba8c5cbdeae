name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # Where xtask can fetch Godot, and whose glibc is the newest that the library may need.
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: |
          git config --global --add safe.directory "$PWD"
          apt-get update && apt-get install --yes python3-venv
          rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      # The linters, then `cargo xtask test --release`.
      - run: .ci/run

  libraries:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-22.04 }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-22.04-arm }
          - { target: x86_64-pc-windows-msvc, os: windows-latest }
          - { target: universal-apple-darwin, os: macos-latest, rust: "x86_64-apple-darwin,aarch64-apple-darwin" }
          - { target: aarch64-linux-android, os: ubuntu-latest }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.rust || matrix.target }}
      - if: contains(matrix.target, 'android')
        run: |
          {
            echo "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android24-clang"
            echo "CARGO_TARGET_AARCH64_LINUX_ANDROID_RUSTFLAGS=-C link-arg=-Wl,-z,max-page-size=16384"
          } >> "$GITHUB_ENV"
      - run: cargo xtask package --target ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.target }}
          path: target/dist/libraries/

  package:
    needs: libraries
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/download-artifact@v4
        with:
          pattern: libraries-*
          merge-multiple: true
          path: libraries
      - run: cargo xtask package --libraries libraries
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: target/dist/*.zip

  unzip-and-fight:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - uses: chickensoft-games/setup-godot@v2
        with:
          version: 4.6.3
          use-dotnet: false
          include-templates: true
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: GODOT4_BIN="$GODOT" cargo xtask test package tandem-*.zip

  release:
    needs: [test, unzip-and-fight]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: gh release create "$GITHUB_REF_NAME" tandem-*.zip --repo "$GITHUB_REPOSITORY" --draft
        env:
          GH_TOKEN: ${{ github.token }}
