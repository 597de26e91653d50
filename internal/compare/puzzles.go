package compare

import (
	"context"
	"os"
	"slices"
	"strings"

	"pipscp/internal/batch"
	"pipscp/internal/record"
)

// Puzzles is what a comparison is about. Its result file may hold more: puzzles that were
// changed or deleted since, and those of other paths.
type Puzzles struct {
	keys    map[record.Key]bool
	streams []string
}

// ReadPuzzles notes the name and content of each puzzle under the paths, whichever shard it is in.
// It leaves standard input and pipes to the batch, since they can be read only once.
func ReadPuzzles(ctx context.Context, paths []string, from string) (*Puzzles, error) {
	p := &Puzzles{keys: map[record.Key]bool{}}
	var files []string
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			p.streams = append(p.streams, path)
		} else {
			files = append(files, path)
		}
	}
	input, err := batch.List(ctx, files, from)
	if err != nil {
		return p, context.Cause(ctx) // that there is no file is for the batch to say, which sees the streams too
	}
	for entry := range input.Entries {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if entry.Puzzle != nil {
			p.keys[record.KeyOf(entry.Name, entry.Puzzle.ID(), "")] = true
		}
	}
	return p, nil
}

// Hold reports whether a record is of one of the puzzles. Any record of a stream is taken to be.
func (p *Puzzles) Hold(r *record.Record) bool {
	isSource := func(stream string) bool { return r.Name == stream || strings.HasPrefix(r.Name, stream+"#") }
	return p.keys[record.KeyOf(r.Name, r.ID, "")] || slices.ContainsFunc(p.streams, isSource)
}
