package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// pins returns the words of each line of those samples, but for the comments.
func pins(samples ...string) (lines [][]string) {
	for _, name := range samples {
		for line := range strings.Lines(string(must(os.ReadFile(sample(name))))) {
			if !strings.HasPrefix(line, "#") {
				lines = append(lines, strings.Fields(line))
			}
		}
	}
	return lines
}

func TestOPBAndCNFKeepTheirBytes(t *testing.T) {
	t.Parallel()
	for _, words := range pins("v1.1/exported.txt") {
		want, file, to := words[0], words[1], words[2]
		text := must(exec.Command("pipscp", "convert", sample(file), "--to", to).Output())
		if got := fmt.Sprintf("%.8x", sha256.Sum256(text)); got != want {
			t.Errorf("%s as %s: the digest is %s, want %s", file, to, got, want)
		}
	}
}

func TestGenerateKeepsItsBytes(t *testing.T) {
	t.Parallel()
	for _, words := range pins("v1/generated.txt", "v1.1/generated.txt", "v1.2/generated.txt") {
		dir := t.TempDir()
		want, flags := words[0], words[1:]
		call(t, "pipscp", append([]string{"generate", "-o", dir}, flags...)...)
		sums := sha256.New()
		for _, file := range must(os.ReadDir(dir)) {
			if strings.HasPrefix(file.Name(), ".") {
				continue // as the shell's * leaves it out
			}
			text := must(os.ReadFile(filepath.Join(dir, file.Name())))
			fmt.Fprintf(sums, "%x  %s\n", sha256.Sum256(text), file.Name())
		}
		if got := fmt.Sprintf("%.8x", sums.Sum(nil)); got != want {
			t.Errorf("generate %s: the digest is %s, want %s", strings.Join(flags, " "), got, want)
		}
	}
}
