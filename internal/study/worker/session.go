package worker

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"
)

// A session is a program and all that it has started. A process group would not do: MiniZinc, for one,
// gives its solver a group of its own.
type session struct {
	id     int
	folder string // for its temporary files, or "" if none could be made
	// cpuAtLimit is the processor time of all its processes when a limit ended it, or 0.
	cpuAtLimit time.Duration
}

// running has the sessions that this worker has started and not ended.
var running struct {
	sync.Mutex
	sessions []*session
}

// setRunning needs the lock.
func setRunning(sessions []*session) {
	running.sessions = sessions
	var ids []any
	for _, s := range sessions {
		ids = append(ids, s.id)
	}
	fmt.Fprintln(guard(), ids...)
}

// prepareSession does all that must not be on the program's time. The caller must start the session.
func prepareSession(cmd *exec.Cmd) *session {
	guard()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.WaitDelay = 20 * time.Millisecond // for a child that keeps a pipe open
	folder, err := tempFolder()
	if err == nil { // most programs need none
		cmd.Env = append(cmd.Environ(), "TMPDIR="+folder)
	}
	return &session{folder: folder}
}

// start starts the prepared command. Unless that fails, the caller must end the session.
func (s *session) start(cmd *exec.Cmd) error {
	running.Lock()
	defer running.Unlock()
	if err := cmd.Start(); err != nil {
		os.RemoveAll(s.folder)
		return err
	}
	s.id = cmd.Process.Pid
	setRunning(append(running.sessions, s))
	return nil
}

// signal reaches each process group of the session once. It looks again until it finds no new group,
// since one may be started meanwhile.
func (s *session) signal(signal syscall.Signal) {
	reached := map[int]bool{}
	for groups := []int{s.id}; len(groups) > 0; {
		for _, group := range groups {
			_ = syscall.Kill(-group, signal) // it may be gone already
			reached[group] = true
		}
		groups = slices.DeleteFunc(s.groups(), func(group int) bool { return reached[group] })
	}
}

func (s *session) groups() (groups []int) {
	for _, pid := range membersOf(s.id) {
		group, err := syscall.Getpgid(pid)
		if err == nil && !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	return groups
}

func (s *session) bytes() int64 { return residentTotal(membersOf(s.id)) }

// end kills the session and removes its files, unless that was done before.
func (s *session) end() {
	running.Lock()
	defer running.Unlock()
	if i := slices.Index(running.sessions, s); i >= 0 {
		s.signal(syscall.SIGKILL)
		os.RemoveAll(s.folder) // the guard removes what a dying process adds
		setRunning(slices.Delete(running.sessions, i, i+1))
	}
}

// exit ends the worker and its programs.
func exit(code int) {
	running.Lock()
	for _, s := range running.sessions {
		s.signal(syscall.SIGKILL)
	}
	if len(running.sessions) > 0 {
		setRunning(nil)
	}
	os.Exit(code)
}

var errTimedOut = errors.New("the program passed its time limit")

// memoryBeat is the time between two looks at the memory of a worker or a program.
const memoryBeat = 20 * time.Millisecond

// limit ends the session if it passes a limit of time or memory, where 0 is none, until release is called.
// That returns errTimedOut, the error of too much memory, or nil if the session kept to both.
func (s *session) limit(most time.Duration, memory int64) (release func() error) {
	start := time.Now()
	released, verdict := make(chan struct{}), make(chan error, 1)
	go func() {
		err := s.watch(most, memory, released)
		if err != nil {
			s.cpuAtLimit = cpuTotal(membersOf(s.id))
			s.end()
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

func (s *session) watch(most time.Duration, memory int64, released <-chan struct{}) error {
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
			if s.bytes() > memory {
				return fmt.Errorf("the program passed the memory_limit of %d MB", memory>>20)
			}
		}
	}
}
