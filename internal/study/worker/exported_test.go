package worker

import (
	"testing"
	"time"

	"pipscp/internal/store/config"
	"pipscp/puzzle/magnets"
)

var takesAModel = map[string]bool{
	config.Text: false, config.Lines: false, "opb": true, "dimacs": true, "minizinc": true,
}

func jobFor(protocol string, kinds ...string) Job {
	program := config.Program{Command: []string{"true"}, Protocol: protocol, Kinds: kinds}
	return Job{Solver: &Solver{Spec: Spec{Program: program}}, TimeLimit: time.Minute}
}

func TestTheDeadlineLeavesRoomForWritingAModel(t *testing.T) {
	for protocol, model := range takesAModel {
		job := jobFor(protocol)
		if model && job.hardDeadline() <= 2*job.Limit() {
			t.Errorf("%s has %v for two steps of %v", protocol, job.hardDeadline(), job.Limit())
		}
	}
}

func TestGivenCellsGoToProgramsThatTakeAModel(t *testing.T) {
	p := Trivial("magnets").(*magnets.Puzzle)
	p.Given = "+."
	for protocol, model := range takesAModel {
		for kind, want := range map[string]bool{"magnets": model, "pips": false} {
			job := jobFor(protocol, kind)
			job.Puzzle = p
			if job.Possible() != want {
				t.Errorf("%s, for %s only: possible is not %v", protocol, kind, want)
			}
		}
	}
}
