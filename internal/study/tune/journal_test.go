package tune

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pipscp/internal/puzzletest"
	"pipscp/internal/store/record"
)

// opener returns a function that opens one journal again and again, and all that this has said.
func opener(t *testing.T) (open func() *Journal, said *strings.Builder) {
	dir, said := t.TempDir(), &strings.Builder{}
	return func() *Journal {
		j, err := OpenJournal(dir, "tune", "tuned.yaml", func(format string, args ...any) {
			fmt.Fprintf(said, format, args...)
		})
		if err != nil {
			t.Fatal(err)
		}
		return &j
	}, said
}

func TestAStoredJournalOpens(t *testing.T) {
	open, said := opener(t)
	j := open()
	text, _ := os.ReadFile(filepath.Join(puzzletest.Root(), "testdata", "v1.2", "tune.journal"))
	j.file.Close()
	j.lock.Close()
	if err := os.WriteFile(filepath.Join(j.Dir, journalName), text, 0o666); err != nil {
		t.Fatal(err)
	}
	j = open()
	defer j.Close()
	j.begin(j.head, time.Second)
	if !strings.Contains(said.String(), ": 12 runs") {
		t.Fatal(said)
	}
	if e := j.earlier[0]; e.Status != record.Solved || e.Cost == 0 || e.Price == 0 || e.Spent == 0 || e.Record == "" {
		t.Errorf("%+v", e)
	}
}

func TestOnlyRunsThatFitAreTakenOver(t *testing.T) {
	open, said := opener(t)
	// run goes through the tasks, which end as they are named, and returns those that the journal had.
	run := func(tasks ...string) (known []string) {
		j := open()
		defer j.Close()
		j.begin(head{Identity: "the same"}, time.Second)
		for _, task := range tasks {
			if step, done := j.next(task); done != nil {
				known = append(known, done[0].Status)
			} else {
				j.add(entry{Step: step, Status: task})
			}
		}
		return known
	}
	run("solved", "error", "unknown", "error")
	if got := fmt.Sprint(run("solved", "error", "unknown", "error")); got != "[solved error unknown]" {
		t.Errorf("a crash at the very end must be tried again: %s", got)
	}
	got := fmt.Sprint(run("solved", "infeasible", "unknown"))
	if got != "[solved]" || !strings.Contains(said.String(), "not fit") {
		t.Errorf("after a step that differs: %s, %s", got, said)
	}
	if got := run("solved", "infeasible", "unknown"); len(got) != 3 {
		t.Errorf("the new steps were not kept: %s", got)
	}
}

func TestAResumedTuningStopsReadingWhereItDid(t *testing.T) {
	tuning := Tuning{Budget: time.Second, ids: map[string]bool{}} // its start is long ago
	tuning.Journal.earlier, tuning.Journal.head.Cut = []entry{{}}, 1234
	for !tuning.Full() {
		tuning.ids[fmt.Sprint(len(tuning.ids))] = true
	}
	if tuning.cut != 1234 {
		t.Errorf("it read %d", tuning.cut)
	}
}
