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
	"pipscp/puzzle/format"
)

// An Input is the puzzles of files, folders and standard input.
type Input struct {
	from  string
	files []inputFile
	// Skipped lists the files in folders that are not for puzzles.
	Skipped []string

	bytes     int64 // -1 if some input has no size
	bytesRead atomic.Int64
}

// A million files in one folder share its name.
type inputFile struct{ folder, name string }

// otherEndings are those of files that often lie beside puzzles.
var otherEndings = strings.Fields(
	".sol .out .err .log .md .csv .tsv .yaml .yml .toml .svg .png .jpg .pdf .html .tex .opb .pbp .sh .py")

// List finds the files under the paths, in the order of their names. The path "-" is standard input.
func List(ctx context.Context, paths []string, from string) (*Input, error) {
	in := &Input{from: from}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && info.IsDir() && path != "-" {
			in.walk(ctx, path, []os.FileInfo{info})
			continue
		}
		in.files = append(in.files, inputFile{"", path})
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
	names, err := namesIn(folder)
	if err != nil {
		in.files = append(in.files, inputFile{"", folder}) // reading it will give the error
		return
	}
	folder = strings.TrimSuffix(folder, "/") + "/"
	for _, name := range names {
		switch info, err := os.Stat(folder + name); {
		case ctx.Err() != nil:
			return
		case strings.HasPrefix(name, "."):
		case err == nil && info.IsDir():
			if !slices.ContainsFunc(ancestors, func(a os.FileInfo) bool { return os.SameFile(a, info) }) {
				in.walk(ctx, folder+name, append(ancestors, info))
			}
		case err == nil && !holdsPuzzles(folder+name, info):
			in.Skipped = append(in.Skipped, folder+name)
		default:
			in.files = append(in.files, inputFile{folder, name})
			in.count(info)
		}
	}
}

func namesIn(folder string) ([]string, error) {
	dir, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(0)
	slices.Sort(names)
	return names, err
}

func holdsPuzzles(path string, info os.FileInfo) bool {
	ending := strings.ToLower(filepath.Ext(path))
	if !info.Mode().IsRegular() || slices.Contains(otherEndings, ending) {
		return false
	}
	// Another shard may be writing its results here, or be about to.
	return ending != ".jsonl" || info.Size() > 0 && !record.HoldsResults(path)
}

// Without leaves a file out, and reports whether the user had named it outright.
func (in *Input) Without(path string) (named bool) {
	info, err := os.Stat(path)
	in.files = slices.DeleteFunc(in.files, func(f inputFile) bool {
		if err != nil || f.name != filepath.Base(path) && f.folder != "" {
			return false
		}
		other, err := os.Stat(f.folder + f.name)
		same := err == nil && os.SameFile(info, other)
		named = named || same && f.folder == ""
		return same
	})
	return named
}

// Paths returns the paths of the files.
func (in *Input) Paths() []string {
	paths := make([]string, len(in.files))
	for i, f := range in.files {
		paths[i] = f.folder + f.name
	}
	return paths
}

// Entries streams the puzzles, faults and notices.
func (in *Input) Entries(yield func(format.Entry) bool) {
	for _, f := range in.files {
		if !in.read(f.folder+f.name, yield) {
			return
		}
	}
}

func (in *Input) read(path string, yield func(format.Entry) bool) bool {
	entries := format.ReadFile(path, in.from) // for a picked puzzle, or for the error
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
