package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGenerateKeepsItsBytes(t *testing.T) {
	t.Parallel()
	for line := range strings.Lines(string(must(os.ReadFile(sample("v1/generated.txt"))))) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		words, dir := strings.Fields(line), t.TempDir()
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
