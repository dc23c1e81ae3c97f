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
    - lll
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
      analyze-types: true
      forbid:
        - pattern: ^time\.Sleep$
          msg: use the injected clock
        - pattern: ^discord\.Client\.(Edit|Post|Delete)$
          msg: only packages boards, director and check post and edit with the bot's token
    lll:
      line-length: 130
      tab-width: 4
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
    # Imports point one way: see docs/architecture.md. A strict rule lists all
    # that its packages may import.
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
          allow: [cmp, errors, math, slices, time, github.com/sente-bot/sente/games$, github.com/sente-bot/sente/bot/internal/snowflake]
        tournament:
          list-mode: strict
          files: ["**/internal/tournament/**", "!$test"]
          allow:
            - cmp
            - encoding/json
            - math
            - slices
            - time
            - github.com/sente-bot/sente/games$
            - github.com/sente-bot/sente/bot/internal/match
            - github.com/sente-bot/sente/bot/internal/snowflake
        referee:
          list-mode: strict
          files: ["**/internal/referee/**", "!$test"]
          allow:
            - $gostd
            - github.com/hashicorp/golang-lru/v2
            - github.com/jonboulle/clockwork
            - github.com/sente-bot/sente/games$
            - github.com/sente-bot/sente/bot/internal/kind$
            - github.com/sente-bot/sente/bot/internal/match
            - github.com/sente-bot/sente/bot/internal/jobs
            - github.com/sente-bot/sente/bot/internal/snowflake
            - github.com/sente-bot/sente/bot/internal/store
        kind:
          list-mode: lax
          files: ["**/internal/kind/**", "**/internal/jobs/**", "!$test", "!**/*test/**"]
          deny:
            - { pkg: github.com/sente-bot/sente/bot/internal/store, desc: a game knows nothing of how it is stored or served }
            - { pkg: github.com/sente-bot/sente/bot/internal/referee, desc: a game knows nothing of how it is stored or served }
            - { pkg: github.com/sente-bot/sente/bot/internal/boards, desc: a game knows nothing of how it is stored or served }
            - { pkg: github.com/sente-bot/sente/bot/internal/command, desc: a game knows nothing of how it is stored or served }
            - { pkg: github.com/sente-bot/sente/bot/internal/view, desc: a game knows nothing of how it is stored or served }
        view:
          list-mode: lax
          files: ["**/internal/view/**", "!$test", "!**/*test/**"]
          deny:
            - { pkg: github.com/sente-bot/sente/bot/internal/store, desc: it only formats }
            - { pkg: github.com/sente-bot/sente/bot/internal/referee, desc: it only formats }
            - { pkg: github.com/sente-bot/sente/bot/internal/boards, desc: it only formats }
            - { pkg: github.com/sente-bot/sente/bot/internal/command, desc: it only formats }
        boards:
          list-mode: lax
          files: ["**/internal/boards/**", "!$test", "!**/*test/**"]
          deny:
            - { pkg: github.com/sente-bot/sente/bot/internal/command, desc: a press flows one way }
        store:
          list-mode: strict
          files: ["**/internal/store/**", "!$test"]
          allow:
            - $gostd
            - github.com/gofrs/flock
            - github.com/jackc/pgx/v5
            - github.com/pressly/goose/v3
            - golang.org/x/sys/unix
            - modernc.org/sqlite
            - github.com/sente-bot/sente/bot/internal/puzzle
            - github.com/sente-bot/sente/bot/internal/jobs
            - github.com/sente-bot/sente/bot/internal/tournament
            - github.com/sente-bot/sente/games$
            - github.com/sente-bot/sente/bot/internal/match
            - github.com/sente-bot/sente/bot/internal/snowflake
        wire:
          list-mode: lax
          files: ["**/internal/discord/**", "**/internal/standin/*.go", "!$test"]
          allow:
            - github.com/sente-bot/sente/bot/internal/locale
            - github.com/sente-bot/sente/bot/internal/jobs
            - github.com/sente-bot/sente/bot/internal/snowflake
          deny:
            - { pkg: github.com/sente-bot/sente, desc: the wire and its stand-in know nothing of games or of each other }
        discordgo:
          list-mode: lax
          files: [$all, "!**/internal/discord/**", "!**/bot/handler.go", "!$test"]
          deny:
            - { pkg: github.com/bwmarrin/discordgo, desc: only the handler and package discord may import it }
        any-game:
          list-mode: lax
          files: ["**/bot/internal/**", "!**/internal/kind/*/*.go", "!$test", "!**/judge/**"]
          deny:
            - { pkg: github.com/sente-bot/sente/games/, desc: this is written once for every game }
            - { pkg: github.com/sente-bot/sente/bot/internal/kind/, desc: this is written once for every game }
        shipped:
          list-mode: lax
          files: [$all, "!$test", "!**/*test/**"]
          deny:
            - { pkg: testing, desc: test helpers stay out of the binary }
            - { pkg: github.com/sente-bot/sente/bot/internal/standin/standintest, desc: faults stay out of the binary }
  exclusions:
    presets: [std-error-handling]
    rules:
      - { path: bot/internal/(boards|check|director|discord)/, linters: [forbidigo], text: "only packages boards" }
      - { path: _test\.go, linters: [lll] }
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
