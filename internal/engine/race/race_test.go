package race_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"pipscp/internal/engine/race"
)

func TestTheFirstToFinishStopsTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ended [4]string
		entrant := func(i int, delay, takes time.Duration, over bool) race.Entrant {
			return race.Entrant{Delay: delay, Run: func(ctx context.Context) bool {
				select {
				case <-time.After(takes):
					ended[i] = "finished"
				case <-ctx.Done():
					ended[i] = "stopped"
				}
				return over
			}}
		}
		race.Run(t.Context(), entrant(0, 0, 1, false), entrant(1, 2, 3, true), entrant(2, 0, 9, true), entrant(3, 7, 1, true))
		if ended != [4]string{"finished", "finished", "stopped", ""} {
			t.Error(ended)
		}
	})
}

func TestLoadingIsNotWaitedFor(t *testing.T) {
	loading, release := make(chan bool), make(chan bool)
	defer close(release)
	first := race.Entrant{Run: func(context.Context) bool { return <-loading }}
	race.Run(t.Context(), first, race.Entrant{
		Load: func() { loading <- true; <-release },
		Run:  func(context.Context) bool { panic("it ran after the race") },
	})
}
