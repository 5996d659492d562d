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
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install Qt's libraries and the sandbox
        if: runner.os == 'Linux'
        working-directory: packaging
        run: |
          sudo "$(which python)" -B -c "import system; system.install_as_root(
              'apt-get', ['strace', *{names[0] for names in system.PACKAGES.values()}])"
          # Ubuntu's AppArmor keeps bubblewrap from making its namespaces.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0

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
        shell: pwsh
        run: |
          $setup = (Get-Item dist/*-setup.exe).FullName
          Start-Process $setup -Wait -ArgumentList "/VERYSILENT", "/DIR=$env:RUNNER_TEMP\Thrice"
          python packaging/smoke.py "$env:RUNNER_TEMP\Thrice"

      - name: Run the tests
        if: ${{ !cancelled() }}
        run: python packaging/launch.py test --numprocesses auto --dist loadgroup

      - uses: actions/upload-artifact@v6
        with:
          name: thrice-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.dmg
            dist/*-setup.exe
          compression-level: 0
