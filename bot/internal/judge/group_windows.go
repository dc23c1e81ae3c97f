package judge

import (
	"os"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// inOwnGroup puts Sente itself in a job, which its children inherit, and which ends them all when it exits.
func inOwnGroup(*exec.Cmd) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	_ = windows.AssignProcessToJobObject(job, windows.CurrentProcess())
}

func endGroup(leader *os.Process) error { return leader.Kill() }
