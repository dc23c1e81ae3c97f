package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sente-bot/sente/bot"
)

// loadSettings reads the environment, and .env for whatever that leaves empty.
func loadSettings(logTo io.Writer) (bot.Config, error) {
	file, err := readDotEnv()
	if err != nil {
		return bot.Config{}, err
	}
	get := func(name string) string {
		defer delete(file, name) // what is left is unknown
		return strings.TrimSpace(cmp.Or(os.Getenv(name), file[name]))
	}

	config := bot.Config{
		Token:             get("DISCORD_TOKEN"),
		GuildID:           get("DISCORD_GUILD_ID"),
		APIURL:            get("DISCORD_API_URL"),
		DatabaseURL:       get("DATABASE_URL"),
		BackupDir:         get("BACKUP_DIR"),
		MoveToApplication: get("MOVE_TO_APPLICATION"),
		MetricsAddr:       get("METRICS_ADDR"),
	}

	config.ShardCount, err = parseCount(get("SHARD_COUNT"), "SHARD_COUNT must be a whole number, at least 1")
	if err != nil {
		return config, err
	}
	config.ShardIDs, err = parseShardIDs(get("SHARD_IDS"))
	if err != nil {
		return config, err
	}
	config.KeepGamesDays, err = parseCount(get("KEEP_GAMES_DAYS"),
		"KEEP_GAMES_DAYS must be a whole number of days, at least 1; leave it out to keep every game")
	if err != nil {
		return config, err
	}

	var level slog.Level
	if err := level.UnmarshalText([]byte(cmp.Or(get("LOG_LEVEL"), "info"))); err != nil {
		return config, badInput{errors.New("LOG_LEVEL must be debug, info, warn or error")}
	}
	config.Log = slog.New(slog.NewTextHandler(logTo, &slog.HandlerOptions{Level: level}))
	return config.WithDefaults(), passOnOrWarn(file, config.Log)
}

// passOnOrWarn deals with the rest of .env. PostgreSQL's driver reads its settings from the environment.
func passOnOrWarn(rest map[string]string, log *slog.Logger) (failures error) {
	for _, name := range slices.Sorted(maps.Keys(rest)) {
		switch {
		case strings.HasPrefix(name, "PG"):
			failures = errors.Join(failures, os.Setenv(name, cmp.Or(os.Getenv(name), rest[name])))
		case strings.Trim(strings.ToUpper(name), "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "":
			log.Warn(".env has a name that Sente does not know, and ignores", "name", name)
		default: // it may be a secret that lacks its name
			log.Warn(".env has a line that Sente does not know, and ignores")
		}
	}
	return failures
}

// parseCount reads a setting that is a whole number, at least 1, and returns 0 if it is
// not set. The complaint is the error for any other text.
func parseCount(text, complaint string) (int, error) {
	if text == "" {
		return 0, nil
	}
	count, err := strconv.Atoi(text)
	if err != nil || count < 1 {
		return 0, badInput{errors.New(complaint)}
	}
	return count, nil
}

func parseShardIDs(text string) ([]int, error) {
	if text == "" {
		return nil, nil
	}
	var ids []int
	for field := range strings.SplitSeq(text, ",") {
		id, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil {
			return nil, badInput{errors.New("SHARD_IDS must be whole numbers with commas between them, such as 0,1")}
		}
		ids = append(ids, id)
	}
	return ids, nil
}

// readDotEnv returns the settings in ./.env, or none if there is no such file. Under
// systemd, the file is a credential of the unit.
func readDotEnv() (map[string]string, error) {
	data, err := os.ReadFile(".env")
	if credentials := os.Getenv("CREDENTIALS_DIRECTORY"); credentials != "" && errors.Is(err, fs.ErrNotExist) {
		data, err = os.ReadFile(filepath.Join(credentials, "sente.env")) //nolint:gosec // the operator names the folder
	}
	if errors.Is(err, fs.ErrNotExist) {
		return map[string]string{}, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading the settings: %w", err)
	}

	// Notepad and PowerShell save with a byte-order mark, or as UTF-16.
	decoded := transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop))
	settings, err := godotenv.Parse(decoded)
	if err != nil {
		// godotenv's own error is not shown, since it quotes the file, token and all.
		return nil, badInput{errors.New(".env cannot be read: each line must be NAME=value, with its quotes closed")}
	}
	return settings, nil
}
