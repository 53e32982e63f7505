# On a tag such as v1.2.0: checks all three builds, and publishes the site, the installer and the Debian package.
name: Release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --shm-size=2g
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates curl bzip2
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      - run: ./run check-web
      - run: ./run check-windows
      - run: ./run site # again, without the model that the check adds
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/web
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            build/attention-lab-setup.exe
            build/attention-lab_*.deb

  publish:
    needs: build
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      contents: write
      id-token: write
      pages: write
    steps:
      - uses: actions/deploy-pages@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --notes "" ./*.exe ./*.deb
        env:
          GH_TOKEN: ${{ github.token }}
