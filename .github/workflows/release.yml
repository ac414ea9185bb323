# Releases the version in evalbot/resources.py. Start it by hand, on the commit to release.
name: Release
on: workflow_dispatch
permissions: {}
concurrency: release
jobs:
  release:
    runs-on: ubuntu-latest
    permissions:
      contents: write # tags, and the release
      packages: write # the image
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: make test journeys
      - name: Build the wheel
        run: .venv/bin/python -m pip wheel --no-deps --wheel-dir dist .
      - name: Publish the image, the tags and the wheel
        run: .github/release.sh
        env:
          GH_TOKEN: ${{ github.token }}
