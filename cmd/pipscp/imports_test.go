package main

import (
	"slices"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
)

// mayImport lists, for each part of the module, the other parts that it may depend on.
var mayImport = map[string]string{
	"configs": "", "cpsat": "", "puzzle": "", "examples": "solver cpsat puzzle",
	"model": "internal cpsat puzzle", "search": "internal puzzle", "proof": "internal puzzle",
	"solver":   "internal model search cpsat puzzle configs",
	"internal": "solver model search proof cpsat puzzle configs",
	"cmd":      "internal solver model search proof cpsat puzzle configs",
}

// kindless lists the packages that must work for any kind of puzzle.
var kindless = strings.Fields("cmd/pipscp solver internal/batch internal/worker internal/explain internal/certify internal/tune internal/compare internal/report internal/draw internal/config")

func TestImportsRunOneWay(t *testing.T) {
	list := call(t, "go", "list", "-C", puzzletest.Root(), "-buildvcs=false", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	packages := 0
	for line := range strings.Lines(list) {
		paths := strings.Fields(line)
		from, ours := strings.CutPrefix(paths[0], "pipscp/")
		if !ours {
			continue // a message of the go command
		}
		packages++
		part, _, _ := strings.Cut(from, "/")
		for _, path := range paths[1:] {
			to, ours := strings.CutPrefix(path, "pipscp/")
			toPart, _, _ := strings.Cut(to, "/")
			switch {
			case strings.Contains(path, "viper") && from != "internal/config",
				ours && toPart != part && !slices.Contains(strings.Fields(mayImport[part]), toPart),
				part == "proof" && from != "proof/prove" && to == "proof/prove",
				slices.Contains(kindless, from) && (to == "puzzle/pips" || to == "puzzle/magnets"):
				t.Errorf("%s must not import %s", from, path)
			}
		}
	}
	if packages < 20 {
		t.Errorf("only %d packages were listed", packages)
	}
}
