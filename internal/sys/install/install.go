// Package install puts OR-Tools' shared libraries, taken from Google's Python wheel,
// into the user's cache directory.
package install

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"pipscp/cpsat"
)

// Find is [cpsat.Find], but names the cure for a damaged copy.
func Find() (*cpsat.Library, error) {
	const unpack = "unpack the release archive again"
	dir, err := cpsat.CacheDir()
	if err != nil {
		return load(unpack, cpsat.Find)
	}
	return load(reinstall(dir)+", or "+unpack+" if pipscp came in one", cpsat.Find)
}

// Ensure loads OR-Tools, and first installs it if there is none. It says so on log.
func Ensure(log io.Writer) (*cpsat.Library, error) {
	library, err := Find()
	if !errors.Is(err, cpsat.ErrNotInstalled) {
		return library, err
	}
	return Install("", log)
}

// Install unpacks the wheel into the cache, unless OR-Tools is there already, and loads it.
// With no wheel it downloads one.
func Install(wheel string, log io.Writer) (*cpsat.Library, error) {
	dir, err := cpsat.CacheDir()
	if err != nil {
		return nil, fmt.Errorf("no cache directory for OR-Tools (%w); set XDG_CACHE_HOME or the setting ortools.library", err)
	}
	if err := fill(dir, wheel, log); err != nil {
		return nil, err
	}
	return load(reinstall(dir), func() (*cpsat.Library, error) { return cpsat.Load(cpsat.PathIn(dir)) })
}

func reinstall(dir string) string {
	return fmt.Sprintf(`delete the folder %s and run "pipscp ortools install"`, dir)
}

// fill makes dir if it is not there. Each installer unpacks in a folder of its own and touches no other,
// and dir appears whole, by one rename. So installers may run at once, and need no lock.
func fill(dir, wheel string, log io.Writer) error {
	if wheel != "" {
		if err := Host().check(wheel); err != nil {
			return err
		}
	}
	if exists(dir) {
		return nil
	}
	parent := filepath.Dir(dir)
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return cannotInstall(err)
	}
	scratch, err := os.MkdirTemp(parent, filepath.Base(dir)+".partial")
	if err != nil {
		return cannotInstall(err)
	}
	defer os.RemoveAll(scratch)
	fmt.Fprintf(log, "pipscp: installing OR-Tools %s into %s\n", cpsat.Version, dir)
	staging := filepath.Join(scratch, "unpacked") // scratch itself is closed to other users
	if err := Host().Unpack(wheel, staging); err != nil {
		return err
	}
	// The rename fails if another installer was first, whose copy is as good.
	if err := os.Rename(staging, dir); err != nil && !exists(dir) {
		return cannotInstall(err)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func cannotInstall(err error) error {
	return fmt.Errorf("cannot install OR-Tools: %w; set XDG_CACHE_HOME to a folder that you can write to", err)
}
