// Package install puts OR-Tools' shared libraries, taken from Google's Python wheel,
// into the user's cache directory.
package install

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"pipscp/cpsat"
)

// Find is [cpsat.Find], but takes a damaged cache for an empty one: loading a library that
// was cut short would crash the process.
func Find() (*cpsat.Library, error) {
	if dir, err := cpsat.CacheDir(); err == nil {
		if _, err := os.Stat(dir); err == nil && !whole(dir) {
			return nil, cpsat.ErrNotInstalled
		}
	}
	return cpsat.Find()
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
// unless the cache is whole already.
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

// fill makes dir appear whole or not at all: it is unpacked beside its place and renamed.
// The lock dies with its process, and the next holder clears what that one left.
func fill(dir, wheel string, log io.Writer) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return fmt.Errorf("cannot install OR-Tools: %w", err)
	}
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("cannot install OR-Tools: %w", err)
	}
	defer lock.Close()
	if wheel != "" {
		if err := Host().check(wheel); err != nil {
			return err
		}
	}
	if whole(dir) {
		return nil
	}

	staging := dir + ".partial"
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	fmt.Fprintf(log, "pipscp: installing OR-Tools %s into %s\n", cpsat.Version, dir)
	if err := Host().Unpack(wheel, staging); err != nil {
		return err
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(staging, dir)
}
