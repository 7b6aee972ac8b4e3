name: Deploy

on:
  push:
    branches: [master, main]

permissions:
  contents: read

# One at a time, and a deployment that has started is never cut short.
concurrency:
  group: deploy
  cancel-in-progress: false

jobs:
  check:
    uses: ./.github/workflows/check.yml

  deploy:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - run: make setup
      - run: .venv/bin/kitesurf deploy
        env:
          CLOUDFLARE_ACCOUNT_ID: ${{ secrets.CLOUDFLARE_ACCOUNT_ID }}
          CLOUDFLARE_API_TOKEN: ${{ secrets.CLOUDFLARE_API_TOKEN }}
          OWNER_KEY_HASH: ${{ secrets.OWNER_KEY_HASH }}
          PUBLIC_ORIGIN: ${{ secrets.PUBLIC_ORIGIN }}
          BROWSER_SECRETS: ${{ secrets.BROWSER_SECRETS }}
