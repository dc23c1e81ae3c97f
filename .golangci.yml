version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gochecknoinits
    - gocritic
    - intrange
    - misspell
    - noctx
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    forbidigo:
      forbid:
        - pattern: ^time\.Sleep$
          msg: use the injected clock
    misspell:
      ignore-rules: [cancelled]
    revive:
      enable-default-rules: true
      rules:
        - name: dot-imports
          disabled: true # staticcheck holds them to the two test-helper packages
    staticcheck:
      dot-import-whitelist:
        - github.com/sente-bot/sente/games/internal/gametest
        - github.com/sente-bot/sente/bot/internal/standin/standintest
    # Imports point one way: see docs/architecture.md. Each rule lists all that
    # its packages may import.
    depguard:
      rules:
        games:
          list-mode: strict
          files: ["**/games/**", "!$test", "!**/gametest/**"]
          allow: [$gostd, golang.org/x/text, github.com/sente-bot/sente/games]
          deny:
            - { pkg: database/sql, desc: games is a pure library }
            - { pkg: net/http, desc: games is a pure library }
            - { pkg: time$, desc: games reads no clock }
        match:
          list-mode: strict
          files: ["**/internal/match/**", "!$test"]
          allow: [$gostd, github.com/sente-bot/sente/games$, github.com/sente-bot/sente/bot/internal/snowflake]
        kind:
          list-mode: strict
          files: ["**/internal/kind/**", "!$test"]
          allow: [$gostd, github.com/sente-bot/sente/games, github.com/sente-bot/sente/bot/internal/locale]
        store:
          list-mode: strict
          files: ["**/internal/store/**", "!$test"]
          allow:
            - $gostd
            - github.com/jackc/pgx/v5
            - github.com/pressly/goose/v3
            - modernc.org/sqlite
            - github.com/sente-bot/sente/games$
            - github.com/sente-bot/sente/bot/internal/match
            - github.com/sente-bot/sente/bot/internal/snowflake
        wire:
          list-mode: lax
          files: ["**/internal/discord/**", "**/internal/standin/*.go", "!$test"]
          allow: [github.com/sente-bot/sente/bot/internal/snowflake]
          deny:
            - { pkg: github.com/sente-bot/sente, desc: the wire and its stand-in know nothing of games or of each other }
        discordgo:
          list-mode: lax
          files: [$all, "!**/internal/discord/**", "!$test"]
          deny:
            - { pkg: github.com/bwmarrin/discordgo, desc: only package discord may import it }
        any-game:
          list-mode: lax
          files: ["**/internal/referee/**", "**/internal/puzzle/**", "!$test"]
          deny:
            - { pkg: github.com/sente-bot/sente/games/, desc: this is written once for every game }
        shipped:
          list-mode: lax
          files: [$all, "!$test", "!**/*test/**"]
          deny:
            - { pkg: testing, desc: test helpers stay out of the binary }
            - { pkg: github.com/sente-bot/sente/bot/internal/standin/standintest, desc: faults stay out of the binary }
  exclusions:
    presets: [std-error-handling]
    rules:
      # The interface documents them.
      - { path: bot/internal/kind/, linters: [revive], text: "exported method" }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/sente-bot/sente]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
