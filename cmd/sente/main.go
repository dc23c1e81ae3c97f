// Sente is a Discord bot that plays, referees and explains two solved games.
// Run it with --help for its subcommands.
package main

import (
	"os"
	"runtime/debug"

	"github.com/sente-bot/sente/bot/cli"
)

const (
	// memoryGoal keeps garbage from piling up beside the largest table, of 256 MB.
	memoryGoal = 320 << 20
	// gcPercent suits a live heap of a few megabytes, which the default would
	// collect dozens of times a second under load.
	gcPercent = 400
)

func main() {
	abortOnCrash()
	tuneCollector()
	os.Exit(cli.Run())
}

// tuneCollector sets whatever the operator has not set for the garbage collector.
func tuneCollector() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryGoal)
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
}
