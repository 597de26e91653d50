package install

import (
	"errors"
	"fmt"
	"os"
	"os/exec"

	"pipscp/cpsat"
)

// LoadOwn loads the library that the setting ortools.library names.
func LoadOwn(path string) (*cpsat.Library, error) {
	const cure = `mend the file that ortools.library names, or drop that setting and run "pipscp ortools install"`
	return load(cure, func() (*cpsat.Library, error) { return cpsat.Load(path) })
}

// load calls open, and tells the user the cure if that fails or crashes.
func load(cure string, open func() (*cpsat.Library, error)) (*cpsat.Library, error) {
	cancel := sayOnDeath("pipscp: the program ended while it loaded OR-Tools, which may be damaged; " + cure)
	library, err := open()
	cancel()
	if err != nil && !errors.Is(err, cpsat.ErrNotInstalled) {
		return nil, fmt.Errorf("%w; %s", err, cure)
	}
	return library, err
}

// sayOnDeath has a message written to standard error if this process ends before cancel is called. Go cannot recover
// from a fault in the system's loader, so a shell watches a pipe, and speaks if the pipe closes early.
func sayOnDeath(message string) (cancel func()) {
	shell := exec.Command("/bin/sh", "-c", `read -r alive || echo "$0" >&2`, message)
	shell.Stderr = os.Stderr
	pipe, err := shell.StdinPipe()
	if err == nil {
		err = shell.Start()
	}
	if err != nil {
		return func() {} // loading needs no shell
	}
	return func() {
		_, _ = fmt.Fprintln(pipe)
		_ = shell.Wait()
	}
}
