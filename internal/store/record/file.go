package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// ErrChanged means that another program has changed a result file while it was open for appending.
var ErrChanged = errors.New("records may be missing from it, so run the same command again")

// A File is a result file that is open for appending. No whole record in it is ever changed.
type File struct {
	// Notices say what was mended or is amiss.
	Notices []string

	file     *os.File
	lock     *flock.Flock
	path     string
	isCSV    bool
	regular  bool
	opened   fs.FileInfo // to tell the file from another that takes its name
	size     int64
	lastSync time.Time
}

// Append opens or makes a result file as its only writer, and calls each for the records that it already has. The path
// "-" is standard output.
func Append(ctx context.Context, path string, asCSV bool, each func(*Record)) (_ *File, err error) {
	f := &File{file: os.Stdout, path: path, isCSV: asCSV, lastSync: time.Now()}
	f.lock = flock.New(path, flock.SetFlag(os.O_RDWR))
	if path != "-" {
		if err := f.open(); err != nil {
			return nil, err
		}
	}
	if f.regular {
		err = f.resume(ctx, each)
	}
	if err == nil && asCSV && f.size == 0 {
		err = f.write(csvHeader())
	}
	if err != nil {
		f.file.Close()
		f.lock.Close()
		return nil, err
	}
	return f, nil
}

func (f *File) open() error {
	if err := os.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
		return err
	}
	info, err := os.Stat(f.path)
	access := os.O_WRONLY
	f.regular = err != nil || info.Mode().IsRegular()
	if f.regular {
		access = os.O_RDWR
	}
	f.file, err = os.OpenFile(f.path, access|os.O_CREATE|os.O_APPEND, 0o666)
	return err
}

func (f *File) resume(ctx context.Context, each func(*Record)) error {
	if locked, err := f.lock.TryLock(); !locked && err == nil {
		return fmt.Errorf("%s: another pipscp is writing to it; wait for that one, or give each its own file", f.path)
	} else if err != nil {
		notice := fmt.Sprintf("%s cannot be locked (%v), so a second writer would not be refused", f.path, err)
		f.Notices = append(f.Notices, notice)
	}
	var err error
	f.opened, err = f.file.Stat()
	if err != nil {
		return err
	}
	var s scanner // it gets the bytes as they are, since a torn line is cut off by its offset
	if err := s.scan(untilDone{ctx, f.file}, f.path, each); err != nil {
		if ctx.Err() != nil {
			return err
		} else if _, err := ReadFile(f.path, func(*Record) {}); err == nil {
			return fmt.Errorf("%s: it was saved again as UTF-16, so no record can be added; name another file", f.path)
		}
		return fmt.Errorf("%w; the file is left as it is, so mend that line or name another file", err)
	}
	if s.csv != nil && !s.csv.asWritten {
		return fmt.Errorf("%s: its columns were changed, or are those of an earlier release, so no row can be added; "+
			"name another file", f.path)
	}
	if s.whole > 0 && (s.csv != nil) != f.isCSV {
		return fmt.Errorf("%s: its records are in the other format; change --format, or name another file", f.path)
	}
	f.size = s.whole
	if s.torn {
		f.Notices = append(f.Notices, f.path+": its torn last line was removed")
		return f.file.Truncate(f.size)
	}
	if !s.ended {
		return f.write([]byte("\n"))
	}
	return nil
}

// untilDone lets a signal cut short the reading of a large file.
type untilDone struct {
	ctx context.Context
	io.Reader
}

func (u untilDone) Read(data []byte) (int, error) {
	if err := u.ctx.Err(); err != nil {
		return 0, err
	}
	return u.Reader.Read(data)
}

// Root returns the way from the file's folder to the current one, which is where the paths in its records start.
// It is empty for a stream, which has no folder.
func (f *File) Root() string {
	if !f.regular {
		return ""
	}
	from, to := realPath(f.path), realPath(".")
	root, _ := filepath.Rel(filepath.Dir(from), to) // both are absolute
	return root
}

// realPath returns the absolute path without links, from which ".." leads where it seems to.
func realPath(path string) string {
	if !filepath.IsAbs(path) {
		here, _ := os.Getwd()
		path = here + "/" + path // cleaning would misread ".." after a link
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path
	}
	return resolved
}

// Add appends a record that is given as a line of JSON.
func (f *File) Add(line []byte) error {
	if f.isCSV {
		r, err := Parse(line)
		if err != nil {
			return err
		}
		line = r.csvRow()
	}
	return f.write(line)
}

func (f *File) write(text []byte) error {
	if !f.regular {
		_, err := f.file.Write(text)
		return f.explain(err)
	}
	if err := f.unchanged(); err != nil {
		return err
	}
	n, err := f.file.Write(text)
	if err != nil {
		_ = f.file.Truncate(f.size) // if this fails too, the next run removes the torn line
		return f.explain(err)
	}
	f.size += int64(n)
	if time.Since(f.lastSync) > 5*time.Second {
		err = f.file.Sync()
		f.lastSync = time.Now()
	}
	return f.explain(err)
}

// unchanged makes sure that the path still leads to the open file, and that the file has the length that was written.
// The lock cannot do that, since it keeps out only other runs of pipscp.
func (f *File) unchanged() error {
	now, err := os.Stat(f.path)
	var how string
	switch {
	case errors.Is(err, fs.ErrNotExist):
		how = "removed or renamed"
	case err != nil:
		return err
	case !os.SameFile(now, f.opened):
		how = "replaced"
	case now.Size() < f.size:
		how = "cut short"
	case now.Size() > f.size:
		how = "written to"
	default:
		return nil
	}
	return fmt.Errorf("%s was %s by another program during the run; %w", f.path, how, ErrChanged)
}

// Close makes sure that the records are on the disk, under the file's name.
func (f *File) Close() error {
	if !f.regular {
		return nil
	}
	defer f.lock.Close()
	synced := f.file.Sync()
	changed := f.unchanged()
	closed := f.file.Close()
	return cmp.Or(changed, f.explain(errors.Join(synced, closed)))
}

func (f *File) explain(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write to %s: %w; "+
			"the records so far are safe, so make room and run the same command again", f.path, pathErr.Err)
	}
	return err
}
