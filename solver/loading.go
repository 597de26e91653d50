package solver

import (
	"context"
	"time"

	"pipscp/cpsat/satpb"
)

// CP-SAT looks at no clock while it expands element constraints and loads a model. These times are about twice what
// those steps were seen to take.
const (
	loadPerVariable     = 5 * time.Microsecond
	loadPerElementEntry = 2500 * time.Nanosecond
)

// overrun is how far past its deadline a run may have to wait for CP-SAT.
const overrun = 750 * time.Millisecond

// loadsInTime reports whether CP-SAT can load a model, and so be stopped, soon enough after the deadline of ctx.
func loadsInTime(ctx context.Context, message *satpb.CpModelProto) bool {
	deadline, limited := ctx.Deadline()
	if !limited {
		return true
	}
	load := loadPerVariable * time.Duration(len(message.GetVariables()))
	for _, c := range message.GetConstraints() {
		load += loadPerElementEntry * time.Duration(len(c.GetElement().GetExprs()))
	}
	return load < time.Until(deadline)+overrun
}
