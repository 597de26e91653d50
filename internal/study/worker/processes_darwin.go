package worker

import (
	"os/exec"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// processes returns the IDs of all processes that can be seen.
func processes() (pids []int) {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for _, process := range all {
		pids = append(pids, int(process.Proc.P_pid))
	}
	return pids
}

// On macOS an orphan goes to launchd with its CPU time. So a program has no such figure, and its processes are
// those of its first Unix session.

func adoptOrphans() bool            { return false }
func awaitEnd(int)                  {}
func belowWorker(int) (bool, error) { return false, nil }
func discardsChildren(int) bool     { return false }

// holdMore reports whether the resident sizes of some processes add up to more than so many bytes.
func holdMore(pids []int, limit int64) bool {
	var total int64
	for _, pid := range pids {
		text, _ := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
		kilobytes, _ := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64) // one that is gone has none
		total += kilobytes << 10
	}
	return total > limit
}
