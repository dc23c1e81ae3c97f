package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Config is the bot's settings. Only Token is needed.
type Config struct {
	Token string
	// GuildID, if set, registers the commands in that one server, not globally.
	GuildID string
	// DatabaseURL is a SQLite file or a postgres:// URL. The default is sente.db.
	DatabaseURL string
	// BackupDir is the folder of a SQLite database's automatic backups, or "off".
	// The default is beside the database.
	BackupDir string
	// APIURL is Discord's REST API. The default is https://discord.com/api/v10.
	APIURL string
	// ShardCount defaults to what Discord recommends, and ShardIDs to all shards.
	ShardCount int
	ShardIDs   []int
	// MoveToApplication is the ID of an application that may take over the data of another.
	MoveToApplication string
	// MetricsAddr, if set, is where /metrics and /healthz are served.
	MetricsAddr string
	// Log defaults to discarding everything.
	Log *slog.Logger
	// KeepGamesDays, if set, is how many days finished games are kept. Records,
	// ratings and streaks outlast them. The default is to keep them all.
	KeepGamesDays int
}

// maxKeepDays is a century.
const maxKeepDays = 36500

// ErrConfig is wrapped by every error that means a setting is wrong.
var ErrConfig = errors.New("bad setting")

// BadSetting returns an [ErrConfig].
func BadSetting(problem string) error { return fmt.Errorf("%w: %s", ErrConfig, problem) }

// WithDefaults fills in what was left out.
func (c Config) WithDefaults() Config {
	c.Token = strings.TrimPrefix(strings.TrimSpace(c.Token), "Bot ")
	c.DatabaseURL = cmp.Or(c.DatabaseURL, "sente.db")
	c.APIURL = cmp.Or(c.APIURL, "https://discord.com/api/v10")
	if len(c.ShardIDs) == 0 {
		c.ShardIDs = nil
	}
	if c.Log == nil {
		c.Log = slog.New(slog.DiscardHandler)
	}
	return c
}

// Check refuses bad settings, and returns the server to register the commands in, or
// 0 for all. It never quotes a setting, since a secret may have been put in the wrong one.
func (c Config) Check() (guild snowflake.ID, err error) {
	if err := checkToken(c.Token); err != nil {
		return 0, err
	}
	if c.GuildID != "" {
		if err := guild.UnmarshalText([]byte(c.GuildID)); err != nil {
			return 0, BadSetting("DISCORD_GUILD_ID must be a server's ID, which is all digits")
		}
	}

	switch {
	case !isHTTPURL(c.APIURL):
		return 0, BadSetting("DISCORD_API_URL must be an http:// or https:// URL")
	case c.MetricsAddr != "" && !isListenAddress(c.MetricsAddr):
		return 0, BadSetting("METRICS_ADDR must be a host and a port, such as 127.0.0.1:9090, or :9090 for every host")
	case c.ShardCount < 0:
		return 0, BadSetting("SHARD_COUNT must be at least 1")
	case c.ShardIDs != nil && c.ShardCount == 0:
		return 0, BadSetting("SHARD_IDS needs SHARD_COUNT, so that every process agrees on it")
	case slices.ContainsFunc(c.ShardIDs, func(id int) bool { return id < 0 || id >= c.ShardCount }):
		return 0, BadSetting(fmt.Sprintf("each of SHARD_IDS must be 0 to %d", c.ShardCount-1))
	case c.KeepGamesDays < 0 || c.KeepGamesDays > maxKeepDays:
		return 0, BadSetting(fmt.Sprintf("KEEP_GAMES_DAYS must be 1 to %d; leave it out to keep every game", maxKeepDays))
	}
	return guild, nil
}

func checkToken(token string) error {
	switch {
	case token == "":
		return BadSetting("DISCORD_TOKEN is not set. Get one at https://discord.com/developers/applications " +
			"(your application > Bot > Reset Token) and put it in .env, or run `sente try` to play without one")
	case strings.Trim(token, `"'`) != token:
		return BadSetting("DISCORD_TOKEN still has its quotes, as docker run --env-file leaves them: remove them")
	case strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return BadSetting("DISCORD_TOKEN holds a space or a character that no token has; copy it again")
	}
	return nil
}

func isHTTPURL(text string) bool {
	address, err := url.Parse(text)
	if err != nil || address.Host == "" {
		return false
	}
	return address.Scheme == "http" || address.Scheme == "https"
}

func isListenAddress(text string) bool {
	_, port, err := net.SplitHostPort(text)
	if err != nil {
		return false
	}
	_, err = net.DefaultResolver.LookupPort(context.Background(), "tcp", port) // which uses no network
	return err == nil
}

// Version is the tag or commit that Go stamped into the binary.
func Version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)"
	}
	return info.Main.Version + " " + info.GoVersion
}
