name: evalbot
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
  push:
    branches: [main]
  merge_group:
permissions: {}
concurrency:
  group: evalbot-${{ github.event.number || github.sha }}
  cancel-in-progress: ${{ github.event.action == 'synchronize' && github.run_attempt == 1 }}
jobs:
  evalbot:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read
      pull-requests: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./
