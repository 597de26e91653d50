package worker

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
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

// groupBytes returns the resident bytes of all processes of a group. One that ends meanwhile counts for nothing.
func groupBytes(id int) (total int64) {
	if runtime.GOOS == "darwin" {
		list, _ := exec.Command("ps", "-o", "rss=", "-g", strconv.Itoa(id)).Output()
		for field := range strings.FieldsSeq(string(list)) {
			kilobytes, _ := strconv.ParseInt(field, 10, 64)
			total += kilobytes << 10
		}
		return total
	}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if its, _ := syscall.Getpgid(pid); its == id {
			resident, _ := residentOf(entry.Name())
			total += resident
		}
	}
	return total
}
