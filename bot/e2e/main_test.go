package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// program is shared by the tests, and so has to outlive each of them.
var program builtProgram

// A builtProgram is cmd/sente, built when it is first needed.
type builtProgram struct {
	once   sync.Once
	folder string
	err    error
}

func (p *builtProgram) path() (string, error) {
	p.once.Do(func() { p.err = p.build() })
	return filepath.Join(p.folder, "sente"), p.err
}

func (p *builtProgram) build() (err error) {
	p.folder, err = os.MkdirTemp("", "sente-test-")
	if err != nil {
		return err
	}
	build := exec.CommandContext(context.Background(), "go", "build", "-o", p.folder, "github.com/sente-bot/sente/cmd/sente")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}

// TestMain fails the run if any test leaves a goroutine behind.
func TestMain(m *testing.M) {
	if size := os.Getenv("SENTE_BASELINE_SIZE"); size != "" {
		runBaseline(size)
	}
	code := RunWithoutLeaks(m)
	_ = os.RemoveAll(program.folder) // an empty path removes nothing
	os.Exit(code)
}
