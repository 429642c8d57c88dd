# Publishes the web app to GitHub Pages. In the repository's settings, set Pages' source to Actions.
# It has been checked with actionlint, and has never run.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

env:
  UV_PYTHON: "3.12"

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.3.3
      - name: Keep the compiler, and what it compiled
        uses: actions/cache@v5
        with:
          path: ~/.cache/bumpcade
          key: web-${{ hashFiles('devtools/web/native.py', 'package.json', 'pyproject.toml') }}
      - name: Build the site, and play it
        run: scripts/check-web --short
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/web

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
