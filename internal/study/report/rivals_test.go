package report_test

import (
	"testing"

	"pipscp/internal/store/record"
	"pipscp/internal/study/report"
)

func rival(solver, name, protocol string, seconds float64) record.Record {
	r := result(solver, name, "solved", seconds)
	r.Run.StartUp, r.Run.Settings = 0.5, map[string]any{"command": solver, "protocol": protocol}
	return r
}

func TestStartUpIsChargedToNobody(t *testing.T) {
	records := eight(func(name string) []record.Record {
		engine := result("engine", name, "solved", 1)
		engine.Run.StartUp = 0.5
		return []record.Record{
			withCPU(engine, 1), withCPU(rival("fresh", name, "opb", 2), 2), rival("alive", name, "lines", 2),
			rival("just in time", name, "opb", 10.25),
		}
	})
	for _, measure := range []string{"", "net"} {
		contains(t, loadWith(t, report.Options{Measure: measure}, records...).CSV(), "all,all,engine,8,8,0,0,0,0,1,",
			"all,all,fresh,8,8,0,0,0,0,1.5,", "all,all,alive,8,8,0,0,0,0,2,", "all,all,just in time,8,8,0,0,0,0,9.75,")
	}
	contains(t, loadWith(t, report.Options{Measure: "cpu"}, records...).CSV(), "all,all,fresh,8,8,0,0,0,0,2,")
}

func TestATimeThatIsLostInStartUpGivesNoSpeedUp(t *testing.T) {
	r := load(t, eight(func(name string) []record.Record {
		return []record.Record{
			result("engine", name, "solved", 50e-6), rival("above", name, "opb", 0.52), rival("below", name, "opb", 0.48),
		}
	})...)
	contains(t, r.Markdown(), "no difference between them is shown", "| ~1.00 |",
		`| 50 µs | 50 µs | 50 µs |  |  | 33% |`, `| \<50 ms |`, "hides any below 50 ms")
	contains(t, r.CSV(), ",upper,upper\n")
}

func TestACaptionNamesEachRivalsEncoding(t *testing.T) {
	strong := rival("c", "p", "opb", 1)
	strong.Run.Settings["encoding"] = "strong"
	r := load(t, rival("a", "p", "dimacs", 1), rival("b", "p", "minizinc", 1), strong)
	contains(t, r.Markdown(), "a had the plain encoding.", "b had the plain encoding.", "c had the strong encoding.")
}
