package cli

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"pipscp/internal/puzzletest"
	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// nytTimes writes the NYT puzzles, again and again, into one file of n. It holds little in
// memory, since a child's peak starts at its parent's.
func nytTimes(b *testing.B, n int) string {
	b.Helper()
	var texts []string
	for _, entry := range puzzletest.Corpus(b, "nyt/*") {
		texts = append(texts, puzzletest.Text(entry.Puzzle))
	}
	file := must(os.Create(filepath.Join(b.TempDir(), "puzzles.txt")))
	defer file.Close()
	for i := range n {
		must(file.WriteString(texts[i%len(texts)]))
	}
	return file.Name()
}

// timedBatch returns the seconds that a batch takes, and the peak memory of its largest process in MB.
func timedBatch(b *testing.B, args ...string) (seconds, megabytes float64) {
	b.Helper()
	cmd, start := exec.Command("pipscp", append([]string{"batch"}, args...)...), time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatal(err, string(out))
	}
	return time.Since(start).Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

func BenchmarkBatchTwoJobs(b *testing.B) {
	input := nytTimes(b, 2000)
	var one, two float64
	for b.Loop() {
		seconds, _ := timedBatch(b, input, "-o", os.DevNull, "--jobs", "1")
		one += seconds
		seconds, _ = timedBatch(b, input, "-o", os.DevNull, "--jobs", "2")
		two += seconds
	}
	b.ReportMetric(one/two, "speed-up")
}

func plainLoop(b *testing.B, input, output string) float64 {
	b.Helper()
	start, file := time.Now(), must(os.Create(output))
	out := bufio.NewWriter(file)
	run := record.NewRun(solver.Options{}, config.Default(), "pips")
	for entry := range format.ReadFile(input, "") {
		r := record.New(entry.Name, entry.Puzzle, "search", run)
		options := solver.Options{Engine: solver.Search, TimeLimit: 5 * time.Second}
		r.SetResult(solver.Solve(b.Context(), entry.Puzzle, options))
		must(out.Write(record.Line(r)))
	}
	if out.Flush() != nil || file.Close() != nil {
		b.Fatal("cannot write ", output)
	}
	return time.Since(start).Seconds()
}

func BenchmarkBatchAtScale(b *testing.B) {
	small, large := nytTimes(b, 100_000), nytTimes(b, 1_000_000)
	for b.Loop() {
		dir := b.TempDir()
		plain := plainLoop(b, small, filepath.Join(dir, "plain"))
		oneJob, _ := timedBatch(b, small, "--engine", "search", "-o", filepath.Join(dir, "one"), "--jobs", "1")
		million, peak := timedBatch(b, large, "--engine", "search", "-o", filepath.Join(dir, "large"), "--jobs", "1")
		resumed, resumedPeak := timedBatch(b, large, "--engine", "search", "-o", filepath.Join(dir, "large"), "--jobs", "1")
		b.ReportMetric(oneJob/plain, "100k/loop")
		b.ReportMetric(million/oneJob, "1M/100k")
		b.ReportMetric(resumed/oneJob, "resume/100k")
		b.ReportMetric(peak, "1M-MB")
		b.ReportMetric(resumedPeak, "resume-MB")
	}
}
