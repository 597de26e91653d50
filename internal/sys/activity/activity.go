// Package activity lets code deep in a solver say what it is doing, to whoever watches its context.
package activity

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"sync"
	"time"
)

// An Activity is what the work on one puzzle last said of itself.
type Activity struct {
	mutex sync.Mutex
	limit time.Duration
	start time.Time
	stage string
	found *big.Int
}

type key struct{}

// Watch returns a context under which work reports to the activity. A limit of 0 is none.
func Watch(ctx context.Context, limit time.Duration) (context.Context, *Activity) {
	a := &Activity{limit: limit, start: time.Now()}
	return context.WithValue(ctx, key{}, a), a
}

// Quiet returns a context for side work, whose stages and counts would mislead.
func Quiet(ctx context.Context) context.Context { return context.WithValue(ctx, key{}, nil) }

func update(ctx context.Context, change func(*Activity)) {
	if a, watched := ctx.Value(key{}).(*Activity); watched {
		a.mutex.Lock()
		defer a.mutex.Unlock()
		change(a)
	}
}

// Begin names a stage that has the whole time limit for itself.
func Begin(ctx context.Context, stage string) {
	update(ctx, func(a *Activity) {
		a.stage = stage
		a.start = time.Now()
	})
}

// Stage names what is being done now.
func Stage(ctx context.Context, format string, args ...any) {
	update(ctx, func(a *Activity) { a.stage = fmt.Sprintf(format, args...) })
}

// Found says that the puzzle has at least n solutions. The highest such number is kept.
func Found(ctx context.Context, n *big.Int) {
	update(ctx, func(a *Activity) {
		if a.found == nil || n.Cmp(a.found) > 0 {
			a.found = n
		}
	})
}

// String gives the time used of the limit, the count so far and the stage.
func (a *Activity) String() string {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	parts := []string{time.Since(a.start).Truncate(time.Second).String()}
	if a.limit > 0 {
		parts[0] += " of " + a.limit.String()
	}
	if a.found != nil {
		parts = append(parts, "at least "+a.found.String()+" so far")
	}
	if a.stage != "" {
		parts = append(parts, a.stage)
	}
	return strings.Join(parts, ", ")
}
