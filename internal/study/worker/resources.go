package worker

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"go.uber.org/automaxprocs/maxprocs"
	"golang.org/x/sys/unix"
)

// Cores returns how many cores this process was given: by its CPU mask, its container and Slurm.
func Cores() int {
	cores := min(runtime.NumCPU(), runtime.GOMAXPROCS(0), quotaCores())
	for _, name := range []string{"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"} {
		if n, err := strconv.Atoi(os.Getenv(name)); err == nil && n > 0 {
			return min(cores, n)
		}
	}
	return cores
}

// quotaCores returns the whole cores of the container's CPU quota, and at least one, or else GOMAXPROCS.
// Go's own GOMAXPROCS rounds a quota up, and never to less than two.
var quotaCores = sync.OnceValue(func() int {
	undo, _ := maxprocs.Set() // a quota that cannot be read changes nothing
	defer undo()
	return runtime.GOMAXPROCS(0)
})

func usage() (u syscall.Rusage) {
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // it fails only for a bad argument
	return u
}

func cpuTime() time.Duration {
	u := usage()
	return time.Duration(u.Utime.Nano() + u.Stime.Nano())
}

func residentBytes() int64 {
	if resident, err := residentOf("self"); err == nil {
		return resident
	}
	return usage().Maxrss // the peak, which macOS gives in bytes
}

// residentOf returns the resident bytes of a process, by its name in /proc.
func residentOf(process string) (int64, error) {
	text, err := os.ReadFile("/proc/" + process + "/statm")
	if err != nil {
		return 0, err
	}
	var size, pages int64
	_, err = fmt.Sscan(string(text), &size, &pages)
	return pages * int64(os.Getpagesize()), err
}

// residentTotal returns the resident bytes of some processes. One that ends meanwhile counts for nothing.
func residentTotal(pids []int) (total int64) {
	for _, pid := range pids {
		if runtime.GOOS == "darwin" {
			text, _ := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
			kilobytes, _ := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64)
			total += kilobytes << 10
		} else {
			resident, _ := residentOf(strconv.Itoa(pid))
			total += resident
		}
	}
	return total
}

// clockTick is the unit of the times in /proc, which Linux fixes for programs.
const clockTick = 10 * time.Millisecond

// cpuTotal returns the processor time of some processes, and of the children that they have waited for.
// One that is not in /proc counts for nothing.
func cpuTotal(pids []int) (total time.Duration) {
	for _, pid := range pids {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if err != nil {
			continue
		}
		afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
		for _, field := range bytes.Fields(afterName)[11:15] { // utime, stime, cutime and cstime
			ticks, _ := strconv.Atoi(string(field))
			total += time.Duration(ticks) * clockTick
		}
	}
	return total
}

// membersOf returns the processes of a session.
func membersOf(session int) []int {
	return slices.DeleteFunc(processes(), func(pid int) bool {
		its, err := unix.Getsid(pid)
		return err != nil || its != session
	})
}
