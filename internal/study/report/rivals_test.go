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

func TestNetTimeChargesStartUpToNobody(t *testing.T) {
	r := loadWith(t, report.Options{Measure: "net"}, eight(func(name string) []record.Record {
		engine := result("engine", name, "solved", 1)
		engine.Run.StartUp = 0.5
		return []record.Record{
			engine, rival("fresh", name, "opb", 2), rival("alive", name, "lines", 2), rival("quick", name, "opb", 0.4),
		}
	})...)
	contains(t, r.CSV(), "all,all,engine,8,8,0,0,0,0,1,", "all,all,fresh,8,8,0,0,0,0,1.5,",
		"all,all,alive,8,8,0,0,0,0,2,", "all,all,quick,8,8,0,0,0,0,0.001,")
	contains(t, r.Markdown(), "taken off each", "fresh had the plain rules")
	lacks(t, r.Markdown(), "is not taken off", "alive had")
}

func TestPlainRivalsAmongThemselvesNeedNoWarning(t *testing.T) {
	r := load(t, rival("a", "p", "dimacs", 1), rival("b", "p", "minizinc", 1))
	contains(t, r.Markdown(), "a had the plain encoding.", "b had the plain encoding.")
	lacks(t, r.Markdown(), "had the plain rules")
}
