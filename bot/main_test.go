package bot

import (
	"os"
	"testing"

	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
)

// TestMain fails the run if any test leaves a goroutine behind.
func TestMain(m *testing.M) {
	if size := os.Getenv("SENTE_BASELINE_SIZE"); size != "" {
		runBaseline(size)
	}
	Main(m)
}
