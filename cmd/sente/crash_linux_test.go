package main

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAPanicIsNotABadSettingAndLeavesNoCore(t *testing.T) {
	if os.Getenv("SENTE_TEST_PANIC") != "" {
		allowCores(t)
		abortOnCrash()
		go panic("a bug")
		select {}
	}

	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), program, "-test.run=^"+t.Name()+"$")
	child.Dir = t.TempDir()
	child.Env = append(os.Environ(), "SENTE_TEST_PANIC=1")
	output, _ := child.CombinedOutput()

	status := child.ProcessState.Sys().(syscall.WaitStatus)
	if status.Signal() != syscall.SIGABRT || status.CoreDump() || !strings.Contains(string(output), "panic: a bug") {
		t.Errorf("it ended with %v:\n%s", child.ProcessState, output)
	}
}

// allowCores raises the limit on a core file as far as it goes.
func allowCores(t *testing.T) {
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_CORE, &limit); err != nil {
		t.Fatal(err)
	}
	limit.Cur = limit.Max
	if err := unix.Setrlimit(unix.RLIMIT_CORE, &limit); err != nil {
		t.Fatal(err)
	}
}
