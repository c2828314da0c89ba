# Checks and tests the story on each push, and keeps a release to download.
# Set the repository variable SSF_DEB_URL to the address of the SSF .deb that you use.
name: story

on: [push, pull_request]

jobs:
  story:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - name: Install SSF
        env:
          SSF_DEB_URL: ${{ vars.SSF_DEB_URL }}
          DEBIAN_FRONTEND: noninteractive
        run: |
          : "${SSF_DEB_URL:?set this repository variable to the address of an SSF .deb}"
          apt-get update
          apt-get install -y ca-certificates curl
          curl --fail --location --output /tmp/ssf.deb "$SSF_DEB_URL"
          apt-get install -y /tmp/ssf.deb
      - run: ssfc check --werror .
      - run: ssfc test .
      - run: ssfc explore .
      - run: ssfc pack . -o release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release/*.zip
