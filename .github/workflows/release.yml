# Builds the archives, the wheels and the Godot addon. A tag such as v0.1.0 also puts them in a draft release.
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

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The older Ubuntu, since a binary needs at least the glibc that it was built with.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Build the archive, and try it
        run: |
          python release/build --out dist
          python release/check --archive dist/callboard-*

      - name: Build the wheel, and try it
        run: |
          python -m pip install "maturin>=1.9.4,<2"
          maturin build --release --manifest-path integrations/python/Cargo.toml --out dist
          python -m pip install dist/*.whl
          python -c "import callboard"

      - name: Build the Godot addon
        run: python release/build --godot --out godot

      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.runner }}
          path: dist
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: godot-${{ matrix.runner }}
          path: godot
          if-no-files-found: error

  gather:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - uses: actions/download-artifact@v5
        with:
          pattern: godot-*
          path: godot
          merge-multiple: true

      - name: Make one Godot addon of every platform's, so that a game can be exported to any
        run: |
          unzip -q -o 'godot/*.zip' -d addon
          cd addon
          zip -q -r "../dist/$(ls).zip" .

      - name: List the checksums
        working-directory: dist
        run: sha256sum callboard* > SHA256SUMS

      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist

      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes
