package worker

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// A group is the process group of a program: itself and all that it has started.
type group int

// running has the groups that this worker has started and not ended.
var running struct {
	sync.Mutex
	groups []group
}

// guardScript reads lists of process groups, and when its input ends kills those of the last.
const guardScript = `trap '' HUP INT TERM
last=
while read -r groups; do last=$groups; done
for group in $last; do kill -s KILL -- "-$group"; done`

// guard returns the input of a process that outlives the worker just long enough to end its programs,
// which a worker that gets SIGKILL cannot do itself. It is a shell, so that killing every pipscp spares it.
var guard = sync.OnceValue(func() io.Writer {
	cmd := exec.Command("/bin/sh", "-c", guardScript)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, err := cmd.StdinPipe()
	if err != nil || cmd.Start() != nil {
		return io.Discard // programs can run without it
	}
	return input
})

// setRunning needs the lock.
func setRunning(groups []group) {
	running.groups = groups
	fmt.Fprintln(guard(), strings.Trim(fmt.Sprint(groups), "[]"))
}

// startGroup starts a command in a group of its own, which the caller must end.
func startGroup(cmd *exec.Cmd) (group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.WaitDelay = 20 * time.Millisecond // for a child that keeps a pipe open
	running.Lock()
	defer running.Unlock()
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	g := group(cmd.Process.Pid)
	setRunning(append(running.groups, g))
	return g, nil
}

func (g group) signal(signal syscall.Signal) {
	_ = syscall.Kill(-int(g), signal) // it may be gone already
}

// end kills the group, unless that was done before.
func (g group) end() {
	running.Lock()
	defer running.Unlock()
	if i := slices.Index(running.groups, g); i >= 0 {
		g.signal(syscall.SIGKILL)
		setRunning(slices.Delete(running.groups, i, i+1))
	}
}

// exit ends the worker and its programs.
func exit(code int) {
	running.Lock()
	for _, g := range running.groups {
		g.signal(syscall.SIGKILL)
	}
	if len(running.groups) > 0 {
		setRunning(nil)
	}
	os.Exit(code)
}

var errTimedOut = errors.New("the program passed its time limit")

// memoryBeat is the time between two looks at the memory of a worker or a program.
const memoryBeat = 20 * time.Millisecond

// limit ends the group if it passes a limit of time or memory, where 0 is none, until release is called.
// That returns errTimedOut, the error of too much memory, or nil if the group kept to both.
func (g group) limit(most time.Duration, memory int64) (release func() error) {
	start := time.Now()
	released, verdict := make(chan struct{}), make(chan error, 1)
	go func() {
		err := g.watch(most, memory, released)
		if err != nil {
			g.end()
		}
		verdict <- err
	}()
	return func() error {
		late := most > 0 && time.Since(start) >= most
		close(released)
		err := <-verdict
		if err == nil && late {
			return errTimedOut
		}
		return err
	}
}

func (g group) watch(most time.Duration, memory int64, released <-chan struct{}) error {
	var timeout, look <-chan time.Time
	if most > 0 {
		timeout = time.After(most)
	}
	if memory > 0 {
		look = time.Tick(memoryBeat)
	}
	for {
		select {
		case <-released:
			return nil
		case <-timeout:
			return errTimedOut
		case <-look:
			if groupBytes(int(g)) > memory {
				return fmt.Errorf("the program passed the memory_limit of %d MB", memory>>20)
			}
		}
	}
}
