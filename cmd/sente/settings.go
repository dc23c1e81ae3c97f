package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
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
	get := func(name string) string { return strings.TrimSpace(cmp.Or(os.Getenv(name), file[name])) }
	config := bot.Config{
		Token: get("DISCORD_TOKEN"), GuildID: get("DISCORD_GUILD_ID"), APIURL: get("DISCORD_API_URL"),
		DatabaseURL: get("DATABASE_URL"), MetricsAddr: get("METRICS_ADDR"),
	}
	if count := get("SHARD_COUNT"); count != "" {
		if config.ShardCount, err = strconv.Atoi(count); err != nil || config.ShardCount < 1 {
			return config, badInput{errors.New("SHARD_COUNT must be a whole number, at least 1")}
		}
	}
	if ids := get("SHARD_IDS"); ids != "" {
		for field := range strings.SplitSeq(ids, ",") {
			id, err := strconv.Atoi(strings.TrimSpace(field))
			if err != nil {
				return config, badInput{errors.New("SHARD_IDS must be whole numbers with commas between them, such as 0,1")}
			}
			config.ShardIDs = append(config.ShardIDs, id)
		}
	}
	if days := get("KEEP_GAMES_DAYS"); days != "" {
		if config.KeepGamesDays, err = strconv.Atoi(days); err != nil || config.KeepGamesDays < 1 {
			return config, badInput{errors.New("KEEP_GAMES_DAYS must be a whole number of days, at least 1; leave it out to keep every game")}
		}
	}
	var level slog.Level
	if level.UnmarshalText([]byte(cmp.Or(get("LOG_LEVEL"), "info"))) != nil {
		return config, badInput{errors.New("LOG_LEVEL must be debug, info, warn or error")}
	}
	config.Log = slog.New(slog.NewTextHandler(logTo, &slog.HandlerOptions{Level: level}))
	return config, nil
}

func readDotEnv() (map[string]string, error) {
	data, err := os.ReadFile(".env")
	if errors.Is(err, fs.ErrNotExist) {
		return map[string]string{}, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading the settings: %w", err)
	}
	// Notepad and PowerShell save with a byte-order mark, or as UTF-16.
	settings, err := godotenv.Parse(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)))
	if err != nil { // godotenv's error quotes the file, token and all
		return nil, badInput{errors.New(".env cannot be read: each line must be NAME=value, with its quotes closed")}
	}
	return settings, nil
}
