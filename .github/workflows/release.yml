# Builds and tests on Windows, macOS and Linux. A tag such as v0.2.0 also makes a draft release.
name: Build and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    # The distribution that .ci/run names its packages for. ThreadSanitizer must turn off ASLR.
    container:
      image: debian:12
      options: --security-opt seccomp=unconfined
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates git python3-dev
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: git config --global safe.directory "$PWD" && bash .ci/run

  downloads:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          sudo apt-get update
          sudo apt-get install -y g++-mingw-w64-x86-64-posix maven ninja-build nsis
          pip install -r packaging/requirements.txt ziglang
      - run: python packaging/make.py windows macos-apple macos-intel linux
      - uses: actions/upload-artifact@v4
        with:
          name: release-downloads
          path: dist

  plugin:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: mvn -B -f omegat-plugin package
      - uses: actions/upload-artifact@v4
        with:
          name: release-plugin
          path: omegat-plugin/target/paramatch-omegat.jar

  wheels:
    needs: plugin
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2022, macos-15, macos-15-intel, ubuntu-24.04]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release-plugin
          path: omegat-plugin/target
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pipx run cibuildwheel # it also runs the tests that pyproject.toml names
      - uses: actions/upload-artifact@v4
        with:
          name: release-wheels-${{ matrix.system }}
          path: wheelhouse

  archives:
    needs: [downloads, wheels]
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: macos-15, target: macos-apple }
          - { system: macos-15-intel, target: macos-intel }
          - { system: ubuntu-24.04, target: linux }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v4
        with:
          pattern: release-{downloads,wheels-${{ matrix.system }}}
          merge-multiple: true
          path: dist
      - env:
          TARGET: ${{ matrix.target }}
        run: |
          pip install dist/*-cp311-*.whl hypothesis pytest
          PARAMATCH_DOWNLOAD=$(echo dist/*-"$TARGET".tar.gz) pytest -m archive tests/downloads

  installer:
    needs: downloads
    runs-on: windows-2022
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release-downloads
      - name: Install, upgrade while the daemon runs, and uninstall
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $root = "$env:LOCALAPPDATA\Programs\paramatch"
          foreach ($round in 1, 2) {
            # -Wait would also wait for the daemon.
            $installer = Start-Process (Get-Item *-windows.exe) /S -PassThru
            $installer.WaitForExit()
            if ($installer.ExitCode -ne 0) { throw "The installer ended with $($installer.ExitCode)" }
            & "$root\bin\paramatch.exe" demo
            & "$root\bin\paramatch.exe" doctor
          }
          Start-Process "$root\uninstall.exe" /S -Wait
          if (Test-Path $root) { throw "$root is still there" }

  release:
    if: github.ref_type == 'tag'
    needs: [check, archives, installer]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          test -f "paramatch-${GITHUB_REF_NAME#v}-windows.exe" # the tag must be the version
          sha256sum paramatch-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes paramatch-* SHA256SUMS
