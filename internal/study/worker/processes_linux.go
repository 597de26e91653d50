package worker

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// processes returns the IDs of all processes that can be seen.
func processes() (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// adoptOrphans makes the worker the parent of each process below it that loses its own, and reports success.
func adoptOrphans() bool { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == nil }

// awaitEnd returns once a child has ended. It does not reap the child, so its entry in /proc can still be read.
func awaitEnd(pid int) {
	for errors.Is(unix.Waitid(unix.P_PID, pid, nil, unix.WEXITED|unix.WNOWAIT, nil), unix.EINTR) {
		continue
	}
}

// The fields of a process's stat, as proc(5) numbers them.
const statParent, statIgnoredSignals = 4, 33

func statOf(pid, field int) (int, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]) // the name, which is the second, may hold anything
	if err != nil || len(fields) <= field-3 {
		return 0, os.ErrProcessDone
	}
	return strconv.Atoi(string(fields[field-3]))
}

// belowWorker reports whether a process descends from this one.
func belowWorker(pid int) (_ bool, err error) {
	for err == nil && pid != 0 && pid != os.Getpid() {
		pid, err = statOf(pid, statParent)
	}
	return pid == os.Getpid(), err
}

// discardsChildren reports whether a process ignores SIGCHLD. Linux then keeps no account of its children.
func discardsChildren(pid int) bool {
	ignored, _ := statOf(pid, statIgnoredSignals) // one that is gone ignores nothing
	return ignored&(1<<(unix.SIGCHLD-1)) != 0
}

// holdMore reports whether some processes hold more than so many bytes, with each shared page counted once. Their
// shares of the pages take long to work out, so that is done only if their resident sizes exceed the limit.
func holdMore(pids []int, limit int64) bool {
	var resident, shares int64
	for _, pid := range pids {
		size, _ := residentOf(strconv.Itoa(pid)) // one that is gone counts for nothing
		resident += size
	}
	if resident <= limit {
		return false
	}
	for _, pid := range pids {
		shares += shareOf(pid)
	}
	return shares > limit
}

// shareOf returns the proportional set size of a process in bytes, or its resident size if that is hidden.
func shareOf(pid int) int64 {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
	_, rest, _ := bytes.Cut(text, []byte("\nPss:"))
	var kilobytes int64
	if _, err := fmt.Sscan(string(rest), &kilobytes); err == nil {
		return kilobytes << 10
	}
	size, _ := residentOf(strconv.Itoa(pid))
	return size
}
