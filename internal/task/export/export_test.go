package export

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pipscp/internal/encode/linear"
	"pipscp/internal/puzzletest"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cases returns random puzzles, and some with sums, pips and targets that those seldom have.
func cases(t *testing.T, n int) []puzzle.Puzzle {
	t.Helper()
	puzzles := slices.Collect(puzzletest.Puzzles(17, n))
	for _, text := range []string{
		"1 2\n1 1\n1\n1 = 0\n1\n0 0",
		"1 2\n1 1\n1\n1 < 1000000000000\n1\n0 9",
		"1 2\n1 1\n1\n1 > 1000000000000\n1\n0 9",
		"2 3\n1 1 2\n1 2 2\n2\n1 = 31\n2 > 9\n3\n0 20\n1 7\n4 11",
		"1 2\n0 1\n1\n1 = 2\n1\n0 5", // 5 x = 2
		"1 3\n0 -1 0\n0\n1\n1 2",
	} {
		puzzles = append(puzzles, puzzletest.Parse(t, text))
	}
	return puzzles
}

// placementsOf returns all that one solution of the strong model stands for.
func placementsOf(t *testing.T, p puzzle.Puzzle, output string) (placements []string) {
	t.Helper()
	if found := miniZincSolution.FindStringSubmatch(output); found != nil {
		values := strings.Split(strings.Trim(found[2], "[]"), ", ")
		m := must(linear.Build(t.Context(), p, linear.Options{}))
		for solution := range m.Parts.Solutions(func(v linear.Var) int { return must(strconv.Atoi(values[v])) }) {
			placements = append(placements, solution.String())
		}
		return placements
	}
	var literals []string
	for _, line := range competitionLine.FindAllStringSubmatch(output, -1) {
		if line[1] == "v" {
			literals = append(literals, strings.Fields(line[2])...)
		}
	}
	m := must(linear.Build(t.Context(), p, linear.Options{})).Unary()
	for solution := range m.Solutions(must(assignment(m.ZeroOne().Names, literals))) {
		placements = append(placements, solution.String())
	}
	if placements == nil {
		t.Fatalf("no placement for %s", output)
	}
	return placements
}

// requireSolutions checks that the outputs, one for each solution of a model, are the puzzle's solutions once each.
func requireSolutions(t *testing.T, form Format, e Encoding, p puzzle.Puzzle, outputs []string) {
	t.Helper()
	var got, want []string
	for _, output := range outputs {
		read := must(form.Read(t.Context(), p, model.Options{}, []byte(output))).Solution.String()
		all := []string{read}
		if e == Strong {
			all = placementsOf(t, p, output)
		}
		if !slices.Contains(all, read) {
			t.Fatalf("%s was read from values that stand for %q", read, all)
		}
		got = append(got, all...)
	}
	for _, solution := range puzzletest.BruteForce(p) {
		want = append(want, solution.String())
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Fatalf("%s has %d solutions, which are not the %d of\n%s", form.Name, len(got), len(want), puzzletest.Text(p))
	}
}

// extensions lists each way to extend the true literals to an assignment that satisfies the clauses.
func extensions(clauses [][]int, variables int, assumed []int) []string {
	holds := make([]bool, 2*variables+1)
	for _, l := range assumed {
		holds[variables+l] = true
	}
	for changed := true; changed; {
		changed = false
		for _, clause := range clauses {
			open, last := 0, 0
			for _, l := range clause {
				if !holds[variables-l] {
					open, last = open+1, l
				}
			}
			if open == 0 {
				return nil
			}
			if open == 1 && !holds[variables+last] {
				holds[variables+last], changed = true, true
				assumed = append(slices.Clip(assumed), last)
			}
		}
	}
	for v := 1; v <= variables; v++ {
		if !holds[variables+v] && !holds[variables-v] {
			with := extensions(clauses, variables, append(slices.Clip(assumed), v))
			return append(with, extensions(clauses, variables, append(slices.Clip(assumed), -v))...)
		}
	}
	return []string{"s SATISFIABLE\nv " + strings.Trim(fmt.Sprint(assumed), "[]")}
}

func TestCNFHasExactlyThePuzzlesSolutions(t *testing.T) {
	for _, e := range []Encoding{Plain, Strong} {
		t.Run(string(e), func(t *testing.T) { enumerateCNF(t, e) })
	}
}

func enumerateCNF(t *testing.T, e Encoding) {
	form := Named("cnf", e)
	for _, p := range cases(t, puzzletest.Rounds(20, 100)) {
		_, body, _ := strings.Cut(string(must(form.Write(t.Context(), p, model.Options{}))), "\np cnf ")
		var numbers []int
		for word := range strings.FieldsSeq(body) {
			numbers = append(numbers, must(strconv.Atoi(word)))
		}
		var clauses [][]int
		for rest := numbers[2:]; len(rest) > 0; {
			end := slices.Index(rest, 0)
			clauses, rest = append(clauses, rest[:end]), rest[end+1:]
		}
		if len(clauses) != numbers[1] {
			t.Fatalf("%d clauses under a header of %d", len(clauses), numbers[1])
		}
		requireSolutions(t, form, e, p, extensions(clauses, numbers[0], nil))
	}
}

func TestGeneralSolversFindExactlyThePuzzlesSolutions(t *testing.T) {
	claspAnswers := func(output string) (outputs []string) {
		for _, answer := range strings.Split(output, "c Answer:")[1:] {
			outputs = append(outputs, answer+"\ns SATISFIABLE")
		}
		return outputs
	}
	miniZincAnswers := func(output string) []string {
		outputs := strings.SplitAfter(output, "----------\n")
		return outputs[:len(outputs)-1]
	}
	clasp := []string{"clasp", "--models=0", "--quiet=0"}
	gecode := []string{"minizinc", "--solver", "gecode", "--all-solutions", "--non-unique"}
	for _, c := range []struct {
		format   string
		encoding Encoding
		command  []string
		split    func(string) []string
	}{
		{"cnf", Plain, clasp, claspAnswers},
		{"cnf", Strong, clasp, claspAnswers},
		{"opb-numbered", Plain, clasp, claspAnswers},
		{"opb-numbered", Strong, clasp, claspAnswers},
		{"minizinc", Plain, gecode, miniZincAnswers},
		{"minizinc", Strong, gecode, miniZincAnswers},
	} {
		t.Run(c.format+" "+string(c.encoding), func(t *testing.T) {
			puzzletest.NeedTool(t, c.command[0])
			form := Named(c.format, c.encoding)
			path := filepath.Join(t.TempDir(), "model"+form.Extension)
			for _, p := range cases(t, 30) {
				if err := os.WriteFile(path, must(form.Write(t.Context(), p, model.Options{})), 0o600); err != nil {
					t.Fatal(err)
				}
				cmd := exec.Command(c.command[0], append(c.command[1:], path)...)
				output, _ := cmd.CombinedOutput() // clasp exits 20 or 30
				outputs := c.split(string(output))
				answer, err := form.Read(t.Context(), p, model.Options{}, output)
				if err != nil || (answer.Status == solver.Infeasible) != (len(outputs) == 0) {
					t.Fatalf("%v, %v from\n%s\nfor\n%s", answer.Status, err, output, puzzletest.Text(p))
				}
				requireSolutions(t, form, c.encoding, p, outputs)
			}
		})
	}
}

// Chuffed, which Debian lacks, stops at the value choices indomain_random and indomain_middle.
func TestGeneralSolversGetRandomValuesOnlyOnRequest(t *testing.T) {
	puzzletest.NeedTool(t, "minizinc")
	path := filepath.Join(t.TempDir(), "model.mzn")
	text := must(Named("minizinc", Plain).Write(t.Context(), puzzletest.Sample(t, "pips.txt"), model.Options{}))
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	for want, flags := range map[string][]string{"indomain_min": nil, "indomain_random": {"-D", "random_values=true"}} {
		cmd := exec.Command("minizinc", "--solver", "gecode", "--compile", "--output-fzn-to-stdout", path)
		cmd.Args = append(cmd.Args, flags...)
		output, err := cmd.CombinedOutput()
		if _, search, _ := strings.Cut(string(output), "\nsolve "); err != nil || !strings.Contains(search, want) {
			t.Errorf("with %q, want %s: %v, %s", flags, want, err, search)
		}
	}
}

func TestNumberedOPBCountsItsRows(t *testing.T) {
	for _, p := range cases(t, 30) {
		text := string(must(Named("opb-numbered", Plain).Write(t.Context(), p, model.Options{})))
		if want := fmt.Sprintf("#constraint= %d\n", strings.Count(text, " ;\n")); !strings.Contains(text, want) {
			t.Fatalf("no %q in\n%s", want, text)
		}
	}
}

func TestExportsKeepToTheirLimits(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, form := range slices.Concat(formats(Plain), formats(Strong)) {
		_, err := form.Write(ended, puzzletest.Sample(t, "pips.txt"), model.Options{})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s after its time: %v", form.Name, err)
		}
	}
	// The 0/1 model of this is small, and its sum takes a million clauses.
	wide := puzzletest.Parse(t, "2 10\n"+strings.Repeat("1 ", 10)+"\n"+strings.Repeat("1 ", 10)+
		"\n1\n1 = 990\n10\n"+strings.Repeat("0 99\n", 10))
	_, err := Plain.writeCNF(t.Context(), wide, model.Options{MemoryLimit: 4 << 20})
	if !errors.Is(err, model.ErrTooLarge) {
		t.Errorf("cnf past its memory: %v", err)
	}
}
