package worker

import (
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// guardScript reads lists of sessions. When its input ends, it kills the sessions of the last list, and removes the
// folder $1. In a process's stat, the name is followed by the state, the parent, the group and the session. Where there
// is no /proc, the script reaches only the first group of each session.
const guardScript = `trap '' HUP INT TERM
folder=$1 last=
while read -r sessions; do last=$sessions; done
for session in $last; do
	kill -s KILL -- "-$session"
	for stat in /proc/[0-9]*/stat; do
		read -r line <"$stat" || continue
		set -- ${line##*) }
		[ "$4" = "$session" ] && kill -s KILL -- "-$3"
	done
done
rm -rf -- "$folder"`

// guard returns the input of a process that outlives the worker just long enough to clear up after its programs,
// which a worker that gets SIGKILL cannot do itself. It is a shell, so that killing every pipscp spares it.
var guard = sync.OnceValue(func() io.Writer {
	folder, _ := workerFolder() // without one there is nothing to remove
	cmd := exec.Command("/bin/sh", "-c", guardScript, "sh", folder)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, err := cmd.StdinPipe()
	if err != nil || cmd.Start() != nil {
		return io.Discard // programs can run without it
	}
	return input
})

// workerFolder holds all temporary files of this worker and its programs.
var workerFolder = sync.OnceValues(func() (string, error) { return os.MkdirTemp("", "pipscp-worker-") })

// tempFolder makes a folder that the caller should remove. Otherwise the guard removes it when the worker ends.
func tempFolder() (string, error) {
	guard()
	parent, err := workerFolder()
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, "")
}
