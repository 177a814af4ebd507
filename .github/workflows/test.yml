name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Install what the official ROUGE script needs
        run: sudo apt-get update -qq && sudo apt-get install -y -qq libxml-dom-perl
      - run: make test
