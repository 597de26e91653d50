package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
)

// mustNotImport has, for some folders, those at or below their floor that they must still do without.
var mustNotImport = map[string][]string{
	"examples":        {"internal"},
	"search":          {"cpsat", "configs", "model", "proof"},
	"proof":           {"cpsat", "configs", "model", "search"},
	"model":           {"proof", "configs", "search"},
	"solver":          {"proof"},
	"puzzle":          {"cpsat", "configs", "internal/engine/cdcl", "internal/engine/lp", "internal/sys"},
	"internal/engine": {"cpsat", "configs", "internal/sys"},
	"cpsat":           {"configs"},
}

// kindless lists the folders that must work for any kind of puzzle.
var kindless = []string{
	"cli", "solver", "internal/study", "internal/store",
	"internal/task/explain", "internal/task/certify", "internal/task/draw",
}

func within(pkg, folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") }

// ourName returns what the table calls a package, and whether it is of this module.
func ourName(path string) (string, bool) {
	return strings.TrimPrefix(path, "pipscp/"), within(path, "pipscp")
}

// importsOf returns the import paths of each of our packages, without those of its tests.
func importsOf(t *testing.T) map[string][]string {
	t.Helper()
	const form = `{{.ImportPath}} {{join .Imports " "}}`
	list := call(t, "go", "list", "-C", puzzletest.Root(), "-buildvcs=false", "-f", form, "./...")
	imports := map[string][]string{}
	for line := range strings.Lines(list) {
		paths := strings.Fields(line)
		if name, ours := ourName(paths[0]); ours { // or else a message of the go command
			imports[name] = paths[1:]
		}
	}
	if len(imports) < 20 {
		t.Fatalf("only %d packages were listed", len(imports))
	}
	return imports
}

// layers has the row of each name in the table of packages, from 1 at the top.
type layers map[string]int

func readLayers(t *testing.T) layers {
	t.Helper()
	page := string(must(os.ReadFile(filepath.Join(puzzletest.Root(), "docs", "architecture.md"))))
	_, rest, _ := strings.Cut(page, "| floor | job |\n|---|---|\n")
	table, _, _ := strings.Cut(rest, "\n\n")
	quoted := regexp.MustCompile("`([^`]+)`")
	rows := layers{}
	for i, line := range strings.Split(table, "\n") {
		names, _, _ := strings.Cut(line, " | ")
		for _, match := range quoted.FindAllStringSubmatch(names, -1) {
			if rows[match[1]] != 0 {
				t.Errorf("%s has two rows in docs/architecture.md", match[1])
			}
			rows[match[1]] = i + 1
		}
	}
	return rows
}

// row returns 0 for a package that has none.
func (l layers) row(pkg string) int {
	for folder, row := range l {
		if within(pkg, folder) {
			return row
		}
	}
	return 0
}

func TestImportsRunOneWay(t *testing.T) {
	table := readLayers(t)
	for from, paths := range importsOf(t) {
		if table.row(from) == 0 {
			t.Errorf("%s has no row in the table of docs/architecture.md", from)
		}
		for _, path := range paths {
			to, ours := ourName(path)
			if ours && table.row(to) != 0 && table.row(to) < table.row(from) {
				t.Errorf("%s imports %s, which is above it in the table of docs/architecture.md", from, to)
			}
		}
	}
}

func TestPackagesKeepToTheirOwnBusiness(t *testing.T) {
	for from, paths := range importsOf(t) {
		var barred []string
		for folder, others := range mustNotImport {
			if within(from, folder) {
				barred = append(barred, others...)
			}
		}
		if slices.ContainsFunc(kindless, func(folder string) bool { return within(from, folder) }) {
			barred = append(barred, "puzzle/pips", "puzzle/magnets")
		}
		for _, path := range paths {
			to, ours := ourName(path)
			isBarred := ours && slices.ContainsFunc(barred, func(folder string) bool { return within(to, folder) })
			readsSettings := strings.Contains(path, "viper")
			if isBarred || readsSettings && from != "internal/store/config" {
				t.Errorf("%s must not import %s", from, path)
			}
		}
	}
}

func TestTheCheckerImportsNoSolver(t *testing.T) {
	list := call(t, "go", "list", "-C", puzzletest.Root(), "-buildvcs=false", "-deps", "./proof/check")
	solvers := regexp.MustCompile(`(?m)^pipscp/.*\b(cdcl|lp|linear|prove|search|cpsat|solver)$`)
	if found := solvers.FindAllString(list, -1); found != nil || !strings.Contains(list, "zeroone") {
		t.Errorf("it imports %q, in\n%s", found, list)
	}
}
