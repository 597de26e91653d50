version: "2"
linters:
  enable: [copyloopvar, errorlint, gocognit, gocritic, intrange, lll, misspell, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    gocognit:
      min-complexity: 35
    lll:
      line-length: 120
    misspell:
      locale: UK
      ignore-rules: [color, center, gray, minimize, maximize, linearization, license, catalog, optimize, centimeter]
  exclusions:
    generated: strict
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-same-issues: 0
  max-issues-per-linter: 0
