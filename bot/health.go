package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/store"
)

// healthTimeout is longer than the probes of the database and of Discord.
const healthTimeout = 4 * probeTimeout

// healthSocket is where a bot answers [Health]. Being a file, it needs no setting and opens no port.
func (c Config) healthSocket() string {
	suffix := "-health"
	if len(c.ShardIDs) > 0 {
		suffix = fmt.Sprint("-", c.ShardIDs[0], suffix)
	}
	return store.PathBeside(c.WithDefaults().DatabaseURL, suffix)
}

func (b *Bot) serveHealthSocket(ctx context.Context, config Config) (stop func()) {
	path := config.healthSocket()
	if left, err := os.Lstat(path); err == nil && left.Mode()&os.ModeSocket != 0 {
		_ = os.Remove(path) // a crash left it, since this process has the claim on its shards
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", path)
	if err != nil {
		b.log.Warn("sente health will not work", "error", err)
		return func() {}
	}
	server := &http.Server{Handler: http.HandlerFunc(b.serveHealth), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }()
	return func() { _, _ = server.Close(), listener.Close() }
}

// Health asks the bot that is running with these settings how it is, and returns nil if all is well.
func Health(ctx context.Context, config Config) error {
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", config.healthSocket())
	}
	client := http.Client{Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true}, Timeout: healthTimeout}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://localhost/", nil)
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if err != nil {
		return errors.New("no bot answers: it is not running, or has another DATABASE_URL or working folder")
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		return nil
	}
	trouble, err := io.ReadAll(response.Body)
	return errors.Join(errors.New(strings.TrimSpace(string(trouble))), err)
}
