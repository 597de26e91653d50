package cli

import (
	"os"
	"strings"
	"testing"
)

func TestAnInterruptedTuningKeepsAnEarlierFile(t *testing.T) {
	const earlier = "# Made by: pipscp tune\nversion: 1\npips:\n  model: boolean\nmagnets:\n  redundant: false\n"
	dir, output := t.TempDir(), write(t, "tuned.yaml", []byte(earlier))
	call(t, "pipscp", "generate", "pips", "-o", dir, "--count", "30")
	cmd, stderr := launch(t, "tune", dir, "-o", output, "--budget", "1h", "--profile", "stock")
	busyWorker(t, cmd)
	_ = cmd.Process.Signal(os.Interrupt)
	if code := exitCode(cmd); code != 130 || !strings.Contains(stderr.String(), "keeps its earlier settings") {
		t.Errorf("exit %d: %s", code, stderr)
	}
	if text := string(must(os.ReadFile(output))); text != earlier {
		t.Errorf("the file is now:\n%s", text)
	}
}
