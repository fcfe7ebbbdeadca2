name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  binary:
    strategy:
      matrix:
        include:
          # The oldest image, so that the binary asks for an old C library.
          - { system: ubuntu-24.04, target: x86_64-unknown-linux-gnu, file: hp67 }
          - { system: windows-latest, target: x86_64-pc-windows-msvc, file: hp67.exe }
          - { system: macos-latest, target: aarch64-apple-darwin, file: hp67 }
    runs-on: ${{ matrix.system }}
    env:
      TARGET: ${{ matrix.target }}
      FILE: ${{ matrix.file }}
    steps:
      - uses: actions/checkout@v6
      - name: Build, play the built-in programs, and pack
        shell: bash
        run: |
          cargo build --release --locked -p hp67 --target "$TARGET"
          cp "target/$TARGET/release/$FILE" .
          "./$FILE" test programs
          tar -czf "hp67-$TARGET.tar.gz" "$FILE" README.md LICENSE-MIT LICENSE-APACHE
      - uses: actions/upload-artifact@v7
        with:
          name: hp67-${{ matrix.target }}
          path: hp67-${{ matrix.target }}.tar.gz

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: |
          rustup target add wasm32-unknown-unknown
          node crates/web/build.mjs
          mkdir target/site
          cp target/hp67.html target/site/index.html
      - uses: actions/upload-artifact@v7
        with:
          name: hp67-page
          path: target/hp67.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  attach:
    needs: [test, binary, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: hp67-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes hp67*
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: [test, page]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
