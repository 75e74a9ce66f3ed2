# Builds the release files of every system, and tries each as a newcomer would. A tag also gets a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, glibc: "2.28" }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, glibc: "2.28" }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      TARGET: ${{ matrix.target }}
      GLIBC: ${{ matrix.glibc }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - name: Build the wheel and the plain command
        run: python .ci/release.py --target "$TARGET" ${GLIBC:+--glibc "$GLIBC"} --out dist
      - name: Play a first bot with the plain command
        run: |
          if [[ $TARGET == *windows* ]]; then unzip dist/*.zip; else tar -xzf dist/*.tar.gz; fi
          python tests/first_bot.py --arena holdem-arena-*/arena*
      - name: Change to the oldest Python that the wheel allows
        uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - name: Play a first bot with the wheel
        run: python tests/first_bot.py --install dist/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  draft:
    name: Draft the release
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Check the files and attach them
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum --check ./*.sha256
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "$GITHUB_REF_NAME" --notes "" ./*
