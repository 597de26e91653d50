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
	if value, set := os.LookupEnv("GOMAXPROCS"); set { // with it, maxprocs would not read the quota
		os.Unsetenv("GOMAXPROCS")
		defer os.Setenv("GOMAXPROCS", value)
	}
	undo, _ := maxprocs.Set() // a quota that cannot be read changes nothing
	defer undo()
	return runtime.GOMAXPROCS(0)
})

func usage() (u syscall.Rusage) {
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // it fails only for a bad argument
	return u
}

func cpuTime() time.Duration { return cpuOf(usage()) }

func cpuOf(u syscall.Rusage) time.Duration { return time.Duration(u.Utime.Nano() + u.Stime.Nano()) }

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
