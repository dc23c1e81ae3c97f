package bot

import (
	"os"
	"testing"

	"go.uber.org/goleak"
)

// TestMain fails the run if any test leaves a goroutine behind.
func TestMain(m *testing.M) {
	if size := os.Getenv("SENTE_BASELINE_SIZE"); size != "" {
		runBaseline(size)
	}
	goleak.VerifyTestMain(m,
		// discordgo sleeps for a second before it lets go of a closed socket.
		goleak.IgnoreAnyFunction("github.com/bwmarrin/discordgo.(*Session).CloseWithCode"),
		goleak.IgnoreTopFunction("sync.runtime_SemacquireRWMutexR"),
		goleak.IgnoreTopFunction("sync.runtime_SemacquireRWMutex"))
}
