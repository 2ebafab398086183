name: Release

# A tag such as v1.0.0 makes a draft release. Started by hand, this only builds and tries the packages.
on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven

      - name: Test, then build and prove the .deb
        if: runner.os == 'Linux'
        run: .ci/run

      - name: Build the .dmg, and run a command from it
        if: runner.os == 'macOS'
        run: |
          installer/build
          hdiutil attach -mountpoint "$RUNNER_TEMP/image" target/installer/*.dmg
          "$RUNNER_TEMP/image/Plumbline.app/Contents/MacOS/Plumbline" worker --drain

      - name: Build the .msi, install it, and run a command from the PATH
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          installer\build.ps1
          $setup = Start-Process msiexec -Wait -PassThru -ArgumentList '/qn', '/i', (Get-Item target\installer\*.msi).FullName
          if ($setup.ExitCode -ne 0) { exit $setup.ExitCode }
          $env:PATH = [Environment]::GetEnvironmentVariable('PATH', 'Machine')
          plumbline worker --drain

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: target/installer
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          # Fails unless the tag names the version in pom.xml.
          ls "plumbline_${GITHUB_REF_NAME#v}_amd64.deb"
          sha256sum plumbline* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes plumbline* SHA256SUMS
