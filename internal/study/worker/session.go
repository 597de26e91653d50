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

	"golang.org/x/sys/unix"
)

// A session is a program and all that it has started, which may include further Unix sessions. A process group
// would not do: MiniZinc, for one, gives its solver a group of its own.
type session struct {
	id     int
	folder string // for its temporary files, or "" if none could be made
	// orphans is the CPU time of the processes that the worker has waited for in their parents' place.
	orphans time.Duration
	// partial means that the CPU time of some process may be lost.
	partial bool
}

// running has the sessions that this worker has started and not ended. Its lock also guards their fields.
var running struct {
	sync.Mutex
	sessions []*session
	// owners maps each Unix session that was there at the last look to the ID of its program, or to 0 if it has none.
	owners map[int]int
}

// setRunning replaces the list of sessions, and passes it on to the guard. The caller must hold the lock.
func setRunning(sessions []*session) {
	running.sessions = sessions
	var ids []any
	for _, s := range sessions {
		ids = append(ids, s.id)
	}
	fmt.Fprintln(guard(), ids...)
}

// prepareSession does all the work that must not count as the program's time. The caller must start the session.
func prepareSession(cmd *exec.Cmd) *session {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.WaitDelay = 20 * time.Millisecond // for a child that keeps a pipe open
	folder, err := tempFolder()
	if err == nil { // most programs need none
		cmd.Env = append(cmd.Environ(), "TMPDIR="+folder)
	}
	return &session{folder: folder, partial: !adoptOrphans()}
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

// members returns the processes of the session, and reaps the orphans among them that have ended. A worker runs one
// program at a time, so a new Unix session below the worker belongs to that program. The caller must hold the lock.
func (s *session) members() (pids []int) {
	own, _ := unix.Getsid(0)
	owners := map[int]int{own: 0}
	for _, other := range running.sessions {
		owners[other.id] = other.id
	}
	for _, pid := range processes() {
		id, err := unix.Getsid(pid)
		if err != nil {
			continue // it is gone
		}
		owner, known := owners[id]
		if !known {
			owner, known = running.owners[id]
		}
		if !known {
			below, err := belowWorker(pid)
			if err != nil {
				continue
			}
			if below {
				owner = s.id
			}
		}
		owners[id] = owner
		if owner == s.id {
			pids = append(pids, pid)
			s.account(pid)
		}
	}
	running.owners = owners
	return pids
}

// account adds up the CPU time of an orphan that has ended. A process's time goes to whoever waits for it, so each is
// counted once: by its parent, or here. The caller must hold the lock.
func (s *session) account(pid int) {
	s.partial = s.partial || discardsChildren(pid)
	if pid == s.id {
		return // its command waits for it
	}
	var u syscall.Rusage
	if ended, _ := syscall.Wait4(pid, nil, syscall.WNOHANG, &u); ended == pid {
		s.orphans += cpuOf(u)
	}
}

// wait waits for the session's first process, which cmd has started.
func (s *session) wait(cmd *exec.Cmd) {
	awaitEnd(s.id)
	running.Lock()
	s.account(s.id)
	running.Unlock()
	_ = cmd.Wait() // the state says how it ended
}

// signal sends a signal once to each process group of the session. It looks again until it finds no new group, since
// one may be started meanwhile. The caller must hold the lock.
func (s *session) signal(signal syscall.Signal) {
	reached := map[int]bool{}
	for groups := []int{s.id}; len(groups) > 0; {
		for _, group := range groups {
			_ = syscall.Kill(-group, signal) // it may be gone already
			reached[group] = true
		}
		groups = nil
		for _, pid := range s.members() {
			group, err := syscall.Getpgid(pid)
			if err == nil && !reached[group] && !slices.Contains(groups, group) {
				groups = append(groups, group)
			}
		}
	}
}

// send takes the lock, and signals the session.
func (s *session) send(signal syscall.Signal) {
	running.Lock()
	defer running.Unlock()
	s.signal(signal)
}

// dyingTime is how long the killed processes of a session are waited for.
const dyingTime = 2 * time.Second

// end kills the session and removes its files, unless that was done before.
func (s *session) end() {
	running.Lock()
	defer running.Unlock()
	i := slices.Index(running.sessions, s)
	if i < 0 {
		return
	}
	isHelper := func(pid int) bool { return pid != s.id }
	s.signal(syscall.SIGKILL)
	for start := time.Now(); slices.ContainsFunc(s.members(), isHelper); s.signal(syscall.SIGKILL) {
		if time.Since(start) > dyingTime {
			s.partial = true
			break
		}
		time.Sleep(time.Millisecond)
	}
	os.RemoveAll(s.folder)
	setRunning(slices.Delete(running.sessions, i, i+1))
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

// limit ends the session if it passes a limit of time or memory before release is called. A limit of 0 is none. Release
// returns errTimedOut, an error for too much memory, or nil if the session kept to both limits.
func (s *session) limit(most time.Duration, memory int64) (release func() error) {
	start := time.Now()
	released, verdict := make(chan struct{}), make(chan error, 1)
	go func() {
		err := s.watch(most, memory, released)
		if err != nil {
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
	var timeout <-chan time.Time
	if most > 0 {
		timeout = time.After(most)
	}
	look := time.Tick(memoryBeat)
	for wasOver := false; ; {
		select {
		case <-released:
			return nil
		case <-timeout:
			return errTimedOut
		case <-look:
			running.Lock()
			pids := s.members()
			running.Unlock()
			// One look can count a page twice, if a process that shares it starts or ends meanwhile.
			over := memory > 0 && holdMore(pids, memory)
			if over && wasOver {
				return fmt.Errorf("the program passed the memory_limit of %d MB", memory>>20)
			}
			wasOver = over
		}
	}
}
