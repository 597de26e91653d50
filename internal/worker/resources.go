package worker

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"time"

	"go.uber.org/automaxprocs/maxprocs"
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
	var size, pages int64
	if text, err := os.ReadFile("/proc/self/statm"); err == nil {
		if _, err := fmt.Sscan(string(text), &size, &pages); err == nil {
			return pages * int64(os.Getpagesize())
		}
	}
	return usage().Maxrss // the peak, which macOS gives in bytes
}
