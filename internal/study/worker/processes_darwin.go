package worker

import "golang.org/x/sys/unix"

// processes returns the IDs of all processes that can be seen.
func processes() (pids []int) {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for _, process := range all {
		pids = append(pids, int(process.Proc.P_pid))
	}
	return pids
}
