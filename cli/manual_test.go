package cli

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/internal/store/config"
)

var (
	codeBlock    = regexp.MustCompile("(?ms)^```(console|[a-z]+ [^\n]+)\n(.*?)^```")
	expectedExit = regexp.MustCompile(`# exit (\d)$`)
	localLink    = regexp.MustCompile(`\]\(([^:)#]*)(?:#([^)]+))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor  = regexp.MustCompile(`\]\([^)]*\)|[^\w -]`)
)

// TestTheManual runs each page's console blocks in order. A block headed "yaml NAME" is saved as
// that file first. The lines under a command must be in its output, with … for any text.
func TestTheManual(t *testing.T) {
	puzzletest.ORTools(t)
	root := puzzletest.Root()
	for _, page := range append(must(filepath.Glob(root+"/docs/*.md")), root+"/README.md", root+"/CHANGELOG.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, dir := string(must(os.ReadFile(page))), t.TempDir()
			checkLinks(t, page, text)
			if err := os.CopyFS(dir+"/testdata", os.DirFS(sample(""))); err != nil {
				t.Fatal(err)
			}
			followBlocks(t, dir, text)
		})
	}
}

func followBlocks(t *testing.T, dir, text string) {
	t.Helper()
	for _, block := range codeBlock.FindAllStringSubmatch(text, -1) {
		if _, name, isFile := strings.Cut(block[1], " "); !isFile {
			runConsole(t, dir, block[2])
		} else if err := os.WriteFile(filepath.Join(dir, name), []byte(block[2]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func checkLinks(t *testing.T, page, text string) {
	t.Helper()
	for _, link := range localLink.FindAllStringSubmatch(text, -1) {
		target := filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page)))
		if _, err := os.Stat(target); err != nil {
			t.Error(err)
		} else if link[2] != "" && !slices.Contains(anchorsOf(target), link[2]) {
			t.Errorf("%s has no heading #%s", target, link[2])
		}
	}
}

func anchorsOf(page string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
		anchors = append(anchors, strings.ReplaceAll(strings.ToLower(notInAnchor.ReplaceAllString(match[1], "")), " ", "-"))
	}
	return anchors
}

func runConsole(t *testing.T, dir, block string) {
	t.Helper()
	for _, step := range strings.Split("\n"+block, "\n$ ")[1:] {
		command, shown, _ := strings.Cut(step, "\n")
		// The budgets in the manual are those that a person would give.
		cmd := exec.Command("sh", "-c", strings.Replace(command, "--budget 1m", "--budget 1s", 1))
		cmd.Dir = dir
		out, _ := cmd.CombinedOutput() // the exit code is checked
		want := "0"
		if match := expectedExit.FindStringSubmatch(command); match != nil {
			want = match[1]
		}
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.Join(strings.Fields(shown), " ")), "…", ".*")
		pattern = strings.ReplaceAll(pattern, " .* ", ".*")
		printed := strings.Join(strings.Fields(string(out)), " ")
		if strconv.Itoa(cmd.ProcessState.ExitCode()) != want || !regexp.MustCompile(pattern).MatchString(printed) {
			t.Fatalf("$ %s\nexit %d:\n%s\nbut the manual shows exit %s:\n%s",
				command, cmd.ProcessState.ExitCode(), out, want, cmp.Or(shown, "(nothing)"))
		}
	}
}

func TestTheManualNamesEverySetting(t *testing.T) {
	page := string(must(os.ReadFile(puzzletest.Root() + "/docs/settings.md")))
	for _, row := range config.Default().Rows(false) {
		_, key := config.SplitKind(row.Key)
		if !strings.HasPrefix(key, "cpsat.") && !strings.Contains(page, "`"+key+"`") {
			t.Errorf("%s is missing", row.Key)
		}
	}
}
