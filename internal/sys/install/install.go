// Package install puts OR-Tools' shared libraries, taken from Google's Python wheel,
// into the user's cache directory.
package install

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"pipscp/cpsat"
)

// Find is [cpsat.Find], but takes a damaged cache for an empty one: loading it could crash the process.
func Find() (*cpsat.Library, error) {
	if dir, err := cpsat.CacheDir(); err == nil {
		if _, err := os.Stat(dir); err == nil && !whole(dir) {
			return nil, fmt.Errorf("%s is damaged, so %w", dir, cpsat.ErrNotInstalled)
		}
	}
	return load(reinstall, cpsat.Find)
}

// Ensure loads OR-Tools, and first installs it if there is none. It says so on log.
func Ensure(log io.Writer) (*cpsat.Library, error) {
	library, err := Find()
	if !errors.Is(err, cpsat.ErrNotInstalled) {
		return library, err
	}
	return Install("", log)
}

// Install unpacks the wheel into the cache and loads it. With no wheel it downloads one,
// unless every byte of the cache is right already.
func Install(wheel string, log io.Writer) (*cpsat.Library, error) {
	dir, err := cpsat.CacheDir()
	if err != nil {
		return nil, fmt.Errorf("no cache directory for OR-Tools (%w); set XDG_CACHE_HOME or the setting ortools.library", err)
	}
	if err := fill(dir, wheel, log); err != nil {
		return nil, err
	}
	return cpsat.Load(cpsat.PathIn(dir))
}

// fill makes dir sound. The files are unpacked in a folder of their own and then renamed, so
// installers may run at once. The lock, where the file system has locks, saves them the work.
func fill(dir, wheel string, log io.Writer) error {
	if wheel != "" {
		if err := Host().check(wheel); err != nil {
			return err
		}
	}
	parent, partial := filepath.Dir(dir), filepath.Base(dir)+".partial"
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return fmt.Errorf("cannot install OR-Tools: %w", err)
	}
	lock := flock.New(dir + ".lock")
	defer lock.Close()
	if err := lock.Lock(); err == nil {
		// The lock dies with its process, so these are of killed installers.
		left, _ := fs.Glob(os.DirFS(parent), partial+"*")
		for _, name := range left {
			_ = os.RemoveAll(filepath.Join(parent, name))
		}
	}
	if Host().sound(dir) {
		return nil
	}

	scratch, err := os.MkdirTemp(parent, partial)
	if err != nil {
		return fmt.Errorf("cannot install OR-Tools: %w", err)
	}
	defer os.RemoveAll(scratch)
	if _, err := os.Stat(dir); err == nil {
		fmt.Fprintln(log, "pipscp: the installed OR-Tools is damaged")
	}
	fmt.Fprintf(log, "pipscp: installing OR-Tools %s into %s\n", cpsat.Version, dir)
	staging := filepath.Join(scratch, "unpacked") // scratch itself is closed to other users
	if err := Host().Unpack(wheel, staging); err != nil {
		return err
	}
	if err := publish(staging, dir); err != nil {
		return fmt.Errorf("cannot install OR-Tools: %w; remove %s and try again", err, dir)
	}
	return nil
}

// publish moves the files of staging to dir. A new dir appears whole. A damaged one is mended file
// by file, since another installer may just have mended it and be loading from it.
func publish(staging, dir string) error {
	err := os.Rename(staging, dir)
	if err == nil || Host().sound(dir) {
		return nil
	}
	sizes, err := readManifest(staging)
	if err != nil {
		return err
	}
	for _, name := range append(slices.Collect(maps.Keys(sizes)), manifest) {
		target := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.Rename(filepath.Join(staging, name), target); err != nil {
			return err
		}
	}
	return nil
}
