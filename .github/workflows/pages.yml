# Publishes the course as a web site. In a fork, first choose "GitHub Actions" under
# Settings → Pages → Source, and enable workflows in the Actions tab.
name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: astral-sh/setup-uv@cec208311dfd045dd5311c1add060b2062131d57 # v8.0.0
        with:
          python-version: "3.12"
      - name: Keep what the build fetches
        uses: actions/cache@v6
        with:
          path: ~/.cache/leastsq
          # These files pin the versions.
          key: leastsq-${{ runner.os }}-${{ hashFiles('leastsq_helpers/site/**/*.py') }}
      - run: uv run leastsq site _site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  # Only this job may publish, and it runs none of the repository's code.
  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
