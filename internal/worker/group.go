package worker

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

// running is the process group of the program that this worker waits for, if any.
var running struct {
	sync.Mutex
	group int
}

// guardScript reads process groups, and when its input ends kills the last, unless that is 0.
const guardScript = `trap '' HUP INT TERM
last=0
while read -r group; do last=$group; done
[ "$last" = 0 ] || kill -s KILL -- "-$last"`

// guard returns the input of a process that outlives the worker just long enough to end its program,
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

// setRunning and endProgram need the lock.
func setRunning(group int) {
	running.group = group
	fmt.Fprintln(guard(), group)
}

func endProgram() {
	if running.group != 0 {
		_ = syscall.Kill(-running.group, syscall.SIGKILL) // it may be gone already
		setRunning(0)
	}
}

// exit ends the worker and any program with it.
func exit(code int) {
	running.Lock()
	endProgram()
	os.Exit(code)
}

// runGroup waits for the command or the limit, and then ends all that the command has started.
func runGroup(cmd *exec.Cmd, limit time.Duration) error {
	end := func() {
		running.Lock()
		defer running.Unlock()
		endProgram()
	}
	running.Lock()
	err := cmd.Start()
	if err == nil {
		setRunning(cmd.Process.Pid)
	}
	running.Unlock()
	if err != nil {
		return err
	}
	defer end()
	if limit > 0 {
		defer time.AfterFunc(limit, end).Stop()
	}
	_ = cmd.Wait() // the state says how it ended
	return nil
}
