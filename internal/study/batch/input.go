package batch

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/whole"
	"pipscp/puzzle/format"
)

// An Input is the puzzles of files, folders and standard input.
type Input struct {
	from  string
	given []string // the paths that the user named
	files []string
	// Skipped lists the files in folders that are not for puzzles.
	Skipped []string

	bytes     int64 // -1 if some input has no size
	bytesRead atomic.Int64
}

// otherEndings lists the endings of files that often lie beside puzzles.
var otherEndings = strings.Fields(
	".sol .out .err .log .md .csv .tsv .yaml .yml .toml .svg .png .jpg .pdf .html .tex .opb .pbp .sh .py")

// List finds the files under the paths, in the order of their names. The path "-" is standard input.
func List(ctx context.Context, paths []string, from string) (*Input, error) {
	in := &Input{from: from, given: paths}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && info.IsDir() && path != "-" {
			in.walk(ctx, path, []os.FileInfo{info})
			continue
		}
		in.files = append(in.files, path)
		if path == "-" || err == nil && !info.Mode().IsRegular() {
			in.bytes = -1
		}
		in.count(info)
	}
	if len(in.files) == 0 && ctx.Err() == nil {
		return nil, fmt.Errorf("there is no puzzle file in %s", strings.Join(paths, ", "))
	}
	return in, ctx.Err()
}

func (in *Input) count(info os.FileInfo) {
	if info != nil && in.bytes >= 0 {
		in.bytes += info.Size()
	}
}

func (in *Input) walk(ctx context.Context, folder string, ancestors []os.FileInfo) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		in.files = append(in.files, folder) // reading it will give the error
		return
	}
	for _, entry := range entries {
		path := strings.TrimSuffix(folder, "/") + "/" + entry.Name() // the name keeps the folder as it was typed
		switch info, err := os.Stat(path); {
		case ctx.Err() != nil:
			return
		case strings.HasPrefix(entry.Name(), "."):
		case err == nil && info.IsDir():
			if !slices.ContainsFunc(ancestors, func(a os.FileInfo) bool { return os.SameFile(a, info) }) {
				in.walk(ctx, path, append(ancestors, info))
			}
		case err == nil && !holdsPuzzles(path, info):
			in.Skipped = append(in.Skipped, path)
		default:
			in.files = append(in.files, path)
			in.count(info)
		}
	}
}

func holdsPuzzles(path string, info os.FileInfo) bool {
	ending := strings.ToLower(filepath.Ext(path))
	if !info.Mode().IsRegular() || slices.Contains(otherEndings, ending) {
		return false
	}
	// Another shard may be writing its results here, or be about to.
	return ending != ".jsonl" || info.Size() > 0 && !record.HoldsResults(path)
}

// without leaves a file out of the folders, and reports whether the user had named it outright.
func (in *Input) without(path string) (named bool) {
	in.files = slices.DeleteFunc(in.files, func(file string) bool {
		return filepath.Base(file) == filepath.Base(path) && whole.SameFile(file, path)
	})
	return slices.ContainsFunc(in.given, func(file string) bool { return whole.SameFile(file, path) })
}

// Paths returns the paths of the files.
func (in *Input) Paths() []string { return in.files }

// Entries streams the puzzles, faults and notices.
func (in *Input) Entries(yield func(format.Entry) bool) {
	for _, path := range in.files {
		if !in.read(path, yield) {
			return
		}
	}
}

func (in *Input) read(path string, yield func(format.Entry) bool) bool {
	entries := format.ReadFile(path, in.from) // this picks a puzzle, or says why the path does not open
	if path == "-" {
		entries = format.Read(os.Stdin, path, in.from)
	} else if file, err := os.Open(path); err == nil {
		defer file.Close()
		entries = format.Read(meter{file, &in.bytesRead}, path, in.from)
	}
	for entry := range entries {
		entry.Name = cmp.Or(entry.Name, path)
		if !yield(entry) {
			return false
		}
	}
	return true
}

// share returns how much of the input was read, or 0 if that is not known.
func (in *Input) share() float64 {
	if in.bytes <= 0 {
		return 0
	}
	return min(1, float64(in.bytesRead.Load())/float64(in.bytes))
}

type meter struct {
	io.Reader
	total *atomic.Int64
}

func (m meter) Read(data []byte) (int, error) {
	n, err := m.Reader.Read(data)
	m.total.Add(int64(n))
	return n, err
}
