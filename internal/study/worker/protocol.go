package worker

import "time"

// Verb is the hidden verb with which this program starts itself as a worker.
const Verb = "batch-worker"

// The pipes are not standard input and output, since native code may print there.
const requestFD, replyFD = 3, 4

// A request is a few jobs. They go together because a round trip costs as much as a small puzzle.
type request struct {
	Solvers []solverMessage // the solvers that the worker has not met yet
	Jobs    []jobMessage
}

type solverMessage struct {
	ID       int64
	Spec     Spec
	Settings []byte // as a JSON settings file
}

// A jobMessage has a job without its Solver, which is sent only once.
type jobMessage struct {
	Job
	SolverID int64
}

// A reply answers one job, in order. An empty one says that the worker has started.
type reply struct {
	Result
	// GivesBack means that the request has taken long, and its other jobs should go to idle workers.
	GivesBack bool
	// Suspended means that the worker was stopped for a while, so the result is no fair measure.
	Suspended bool
}

// requestTime is how long a request should keep a worker busy.
const requestTime = 5 * time.Millisecond
