name: CI
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
concurrency:
  group: ci-${{ github.event.number || github.sha }}
  cancel-in-progress: true
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Fetch GitHub's OpenAPI description
        run: npm install --prefix .tools --ignore-scripts @octokit/openapi@24.0.0
      - run: make lint
      - run: make test
      - run: make journeys
      - run: make frameworks
