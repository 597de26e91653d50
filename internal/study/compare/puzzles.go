package compare

import "pipscp/internal/store/record"

// Puzzles is what a comparison is about. Its result file may hold more: puzzles that were
// changed or deleted since, and those of other paths.
type Puzzles map[record.Key]bool

// Add notes a puzzle by its name and content.
func (p Puzzles) Add(name, id string) { p[record.KeyOf(name, id, "")] = true }

// Hold reports whether a record is of one of the puzzles.
func (p Puzzles) Hold(r *record.Record) bool { return p[record.KeyOf(r.Name, r.ID, "")] }
