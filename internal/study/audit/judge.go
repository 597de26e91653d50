package audit

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"pipscp/internal/store/record"
	"pipscp/internal/task/certify"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
)

// A dossier is what is known of one puzzle.
type dossier struct {
	*run
	places   map[string][]place // by file
	puzzle   puzzle.Puzzle      // as the record in hand has it; nil if nothing holds it
	text     string             // from which it was parsed
	replayed map[string]error   // by the folder of the certificate
	solvable bool               // a solution was verified
	refuted  bool               // a certificate was
}

// judge settles the records of one puzzle, given its items in order: the places, and then the records.
func (r *run) judge(ctx context.Context, lines []string) {
	d := dossier{run: r, places: map[string][]place{}, replayed: map[string]error{}}
	var records []item
	for _, line := range lines {
		var it item
		_ = json.Unmarshal([]byte(line), &it) // addItem made it
		if it.Place == nil {
			records = append(records, it)
			continue
		}
		if d.puzzle == nil {
			d.take(it.Place.Text)
		}
		file := string([]rune(it.Place.File))
		d.places[file] = append(d.places[file], *it.Place)
	}
	// A bare "infeasible" waits for the evidence of all the other records.
	var bare []item
	for _, it := range d.standing(records) {
		rec := it.parse()
		if v, faulty := d.hold(rec); faulty {
			r.settle(it.Number, rec, v)
		} else if rec.Status == record.Infeasible && (rec.Certificate == nil || rec.Certificate.Path == "") {
			bare = append(bare, it)
		} else {
			r.settle(it.Number, rec, d.weigh(ctx, rec))
		}
	}
	for _, it := range bare {
		r.settle(it.Number, it.parse(), d.weighBare())
	}
}

// take makes a text of the puzzle the present one. Boards with one ID can differ in their margins, and so in the
// coordinates of their solutions.
func (d *dossier) take(text string) {
	if text != d.text {
		d.puzzle, _ = format.Parse(text) // AnyText made it
		d.text = text
	}
}

// takeIfItIs is take for a text from the result file, which need not be the puzzle with that ID.
func (d *dossier) takeIfItIs(text, id string) bool {
	p, err := format.Parse(text)
	if err != nil || p.ID() != id {
		return false
	}
	d.puzzle, d.text = p, text
	return true
}

func (it item) parse() *record.Record {
	rec, _ := record.Parse(it.Record) // record.Line made it
	return &rec
}

// standing returns the last record of each run, and takes the puzzle from a record if no file has it.
func (d *dossier) standing(records []item) (kept []item) {
	later := map[[2]string][]record.Identity{}
	for _, it := range slices.Backward(records) {
		rec := it.parse()
		if d.puzzle == nil && rec.Puzzle != "" {
			d.takeIfItIs(rec.Puzzle, rec.ID)
		}
		key, identity := [2]string{rec.Name, rec.Solver}, rec.Identity()
		if slices.ContainsFunc(later[key], identity.Matches) {
			d.settle(it.Number, rec, verdict{count: &d.summary.Superseded})
			continue
		}
		later[key] = append(later[key], identity)
		kept = append(kept, it)
	}
	return kept
}

// hold finds out whether a record's name still leads to its puzzle.
func (d *dossier) hold(rec *record.Record) (v verdict, faulty bool) {
	if isStream(rec.Name) {
		if rec.Puzzle != "" {
			d.takeIfItIs(rec.Puzzle, rec.ID)
		}
		return v, false
	}
	files, pick := d.puzzleFiles(rec.Name)
	for _, file := range files {
		for _, p := range d.places[string([]rune(file))] {
			if p.isPicked(pick) {
				d.take(p.Text)
				return v, false
			}
		}
	}
	if len(files) > 0 {
		return verdict{&d.summary.Changed, "changed: " + files[0] + pick + " is not the puzzle that was recorded"}, true
	}
	if d.takeIfItIs(rec.Name, rec.ID) { // a game ID is the puzzle itself
		return v, false
	}
	return verdict{&d.summary.Missing, "missing: the puzzle's file was not found"}, true
}

// weigh judges a record by its own evidence.
func (d *dossier) weigh(ctx context.Context, rec *record.Record) verdict {
	switch {
	case rec.Wrong:
		return verdict{count: &d.summary.KnownWrong}
	case !rec.Decided():
		return verdict{count: &d.summary.NoAnswer}
	case d.puzzle == nil || rec.Status == record.Solved && rec.Solution == nil:
		return verdict{count: &d.summary.NoEvidence}
	case rec.Status == record.Infeasible:
		return d.weighCertificate(ctx, rec.Certificate.Path)
	}
	if err := verify(d.puzzle, rec.Solution); err != nil {
		return verdict{&d.summary.Failed, fmt.Sprintf("failed: the solution is wrong: %v", err)}
	}
	d.solvable = true
	if rec.Count != nil { // one solution does not show how many there are
		return verdict{count: &d.summary.NoEvidence}
	}
	return verdict{count: &d.summary.Verified}
}

func verify(p puzzle.Puzzle, text []byte) error {
	answers, err := format.ReadAnswers(bytes.NewReader(text), "solution")
	if err != nil {
		return err
	}
	solution, err := answers.For(format.Entry{Puzzle: p}, 1)
	if err != nil {
		return err
	}
	return p.Verify(solution)
}

// weighCertificate replays each folder that the path may mean, until one is accepted.
func (d *dossier) weighCertificate(ctx context.Context, path string) verdict {
	v := verdict{&d.summary.Missing, "missing: the certificate " + path + ", or a file of it, was not found"}
	for _, folder := range d.find(path) {
		err, known := d.replayed[folder]
		if !known {
			err = certify.Check(ctx, d.puzzle, folder)
			d.replayed[folder] = err
		}
		if err == nil {
			d.refuted = true
			return verdict{count: &d.summary.Verified}
		}
		if !errors.Is(err, fs.ErrNotExist) {
			v = verdict{&d.summary.Failed, fmt.Sprintf("failed: the certificate %s is rejected: %v", folder, err)}
		}
	}
	return v
}

// weighBare judges an "infeasible" without a certificate by the puzzle's other records.
func (d *dossier) weighBare() verdict {
	switch {
	case d.solvable:
		return verdict{&d.summary.Failed, "failed: it says infeasible, but another record has a valid solution"}
	case d.refuted:
		return verdict{count: &d.summary.Verified}
	}
	return verdict{count: &d.summary.NoEvidence}
}
