# Pushing a tag such as v0.4.0 makes a release, with a binary for each system, once the checks have passed on each.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]

permissions:
  contents: write

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  announce:
    needs: checks
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  build:
    needs: announce
    strategy:
      fail-fast: false
      matrix:
        include:
          # Linked statically, so that it runs without Microsoft's redistributable.
          - { system: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: macos-latest, target: x86_64-apple-darwin }
          - { system: ubuntu-latest, target: x86_64-unknown-linux-musl }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - run: cargo fetch --locked
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: sheetsnake
          target: ${{ matrix.target }}
          profile: dist
          # Left to itself, it would build for musl with cross.
          build-tool: cargo
          include: README.md,docs/LICENSE-MIT,docs/LICENSE-APACHE
          checksum: sha256
          token: ${{ github.token }}
        env:
          RUSTFLAGS: ${{ matrix.flags }}
