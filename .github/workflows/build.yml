# Untried: this workflow has never been run on GitHub.
name: build
on: [push, pull_request]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      matrix:
        java: [21, 25]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "${{ matrix.java }}", cache: maven}
      - run: .ci/run

  package:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 25, cache: maven}
      - run: packaging/build
      - uses: actions/upload-artifact@v4
        with:
          name: scrutineer-${{ matrix.os }}
          path: packaging/target/dist
