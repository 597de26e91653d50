package record

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"pipscp/cpsat"
	"pipscp/internal/store/config"
	"pipscp/internal/sys/version"
	"pipscp/solver"
)

// NewRun describes a run of this program on this machine, under the settings for a kind of puzzle and their options.
func NewRun(options solver.Options, settings config.Settings, kind string) Run {
	return Run{
		Pipscp: version.String(), ORTools: cpsat.Version, CPU: CPUModel(),
		Seed: options.Seed, TimeLimit: options.TimeLimit.Seconds(), WorkLimit: options.WorkLimit,
		Settings: settings.Changed(kind), NamedDefaults: settings.NamedDefaults(kind), Overruled: settings.Overruled(kind),
	}
}

// WorkDone returns what counted against the work limit. A record has the stats of one engine only.
func (r *Record) WorkDone() float64 {
	byCPSAT, _ := Measure("deterministic_time").Of(r)
	bySearch, _ := Measure("effort").Of(r)
	return byCPSAT + bySearch
}

// CPUModel names the processor.
var CPUModel = sync.OnceValue(func() string {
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
