package record

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"pipscp/cpsat"
	"pipscp/internal/sys/version"
	"pipscp/solver"
)

// NewRun describes a run of this program on this machine.
func NewRun(options solver.Options, changed map[string]any) Run {
	return Run{
		Pipscp: version.String(), ORTools: cpsat.Version, CPU: cpuModel(), Seed: options.Seed,
		TimeLimit: options.TimeLimit.Seconds(), WorkLimit: options.WorkLimit, Settings: changed,
	}
}

// WorkDone returns what counted against the work limit. A record has the stats of one engine only.
func (r *Record) WorkDone() float64 {
	byCPSAT, _ := Measure("deterministic_time").Of(r)
	bySearch, _ := Measure("effort").Of(r)
	return byCPSAT + bySearch
}

var cpuModel = sync.OnceValue(func() string {
	var name []byte
	if runtime.GOOS == "darwin" {
		name, _ = exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output()
	} else if info, err := os.ReadFile("/proc/cpuinfo"); err == nil {
		if match := regexp.MustCompile(`(?m)^model name\s*:(.*)`).FindSubmatch(info); match != nil {
			name = match[1]
		}
	}
	if len(name) == 0 {
		return runtime.GOARCH
	}
	return strings.TrimSpace(string(name))
})
