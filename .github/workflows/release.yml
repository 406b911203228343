name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu, flags: -C target-feature=+crt-static }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, flags: -C target-feature=+crt-static }
          - { runner: macos-latest, target: aarch64-apple-darwin, flags: "" }
          - { runner: macos-latest, target: x86_64-apple-darwin, flags: "" }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update && rustup target add "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - name: Judge with it
        if: matrix.target != 'x86_64-apple-darwin'
        run: '"target/$TARGET/release/rj" judge'
      - run: tar -czf "rj-$TARGET.tar.gz" LICENSE -C "target/$TARGET/release" rj
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: rj-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      actions: read # to download the builds
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - run: |
          gh run download "$GITHUB_RUN_ID" --dir built
          mv built/*/rj-*.tar.gz .
          sha256sum rj-*.tar.gz >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes rj-*.tar.gz SHA256SUMS
