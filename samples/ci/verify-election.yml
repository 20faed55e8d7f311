# A GitHub Actions workflow that verifies a pinned election and keeps its reports. Copy it to .github/workflows.
# It has not been run on GitHub. Set the repository's variables SCRUTINEER_REPOSITORY, as owner/name, and
# SCRUTINEER_COMMIT, as a full hash. Then put your own files in ELECTION and PINS.
name: verify the election
on: [push, workflow_dispatch]
permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      ELECTION: tool/samples/elections/belenios-mixed
      # Take the pins from where they were published, and keep them outside the election's folder.
      PINS: tool/samples/ci/belenios.options
    steps:
      - uses: actions/checkout@v4
        with:
          path: repository
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.SCRUTINEER_REPOSITORY }}
          ref: ${{ vars.SCRUTINEER_COMMIT }}
          path: tool
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Verify
        run: |
          mkdir reports
          tool/scrutineer verify "$ELECTION" "@$PINS" --strict \
            --output reports/report.json --output reports/report.html --output reports/junit.xml
      - name: Keep the reports, whatever the verdict
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: reports
          if-no-files-found: error
