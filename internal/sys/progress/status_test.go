package progress

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAStatusComesAfterASecondAndLeavesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		status := &Status{out: &screen, visible: func() bool { return true }}
		stop := status.Show(func() string { return "working" })
		time.Sleep(900 * time.Millisecond)
		fmt.Fprintln(status, "early")
		time.Sleep(200 * time.Millisecond)
		fmt.Fprintln(status, "late")
		time.Sleep(200 * time.Millisecond)
		stop()
		line := eraseLine + fmt.Sprintf(unwrapped, "working") + eraseLine
		if want := "early\n" + line + "late\n" + line; screen.String() != want {
			t.Errorf("got %q, want %q", screen.String(), want)
		}
	})
}

func TestAStatusStaysOutOfFiles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var file strings.Builder
		stop := NewStatus(&file).Show(func() string { return "working" })
		time.Sleep(time.Minute)
		stop()
		if file.Len() > 0 {
			t.Errorf("it wrote %q", file.String())
		}
	})
}
