name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The Linux app runs on systems whose C library is no older than this one's.
        os: [ubuntu-22.04, macos-14, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: >-
          sudo "$(which python)" -B -c "import launch;
          launch.install_as_root('apt-get', sorted({names[0] for names in launch.PACKAGES.values()}))"
        working-directory: packaging

      - run: python packaging/build.py

      - name: Install and try the package
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./dist/*.deb
          python packaging/smoke.py /opt/thrice

      - name: Mount and try the image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint /Volumes/Thrice
          python packaging/smoke.py /Volumes/Thrice/Thrice.app/Contents/MacOS

      - name: Run and try the installer
        if: runner.os == 'Windows'
        run: |
          $setup = (Get-Item dist/*-setup.exe).FullName
          Start-Process $setup -Wait -ArgumentList "/VERYSILENT", "/DIR=$env:RUNNER_TEMP\Thrice"
          python packaging/smoke.py "$env:RUNNER_TEMP\Thrice"

      - uses: actions/upload-artifact@v4
        with:
          name: thrice-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.dmg
            dist/*-setup.exe
          compression-level: 0
