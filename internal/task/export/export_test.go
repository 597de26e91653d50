package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pipscp/internal/encode/linear"
	"pipscp/internal/puzzletest"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/puzzle/implied"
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
		m := must(linear.Build(t.Context(), p, linear.Options{Omit: implied.Parts}))
		for solution := range m.Parts.Solutions(func(v linear.Var) int { return must(strconv.Atoi(values[v])) }) {
			placements = append(placements, solution.String())
		}
		return placements
	}
	_, literals := competitionWords([]byte(output))
	m := must(linear.Build(t.Context(), p, linear.Options{Omit: implied.Parts})).ZeroOne()
	for solution := range m.Parts.(*linear.Unary).Solutions(must(assignment(m.Names, literals))) {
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

// clausesOf reads the lines of DIMACS that follow its header.
func clausesOf(text string) (clauses [][]int) {
	for line := range strings.Lines(text) {
		var clause []int
		for word := range strings.FieldsSeq(line) {
			clause = append(clause, must(strconv.Atoi(word)))
		}
		clauses = append(clauses, clause[:len(clause)-1])
	}
	return clauses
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
		header, body, _ := strings.Cut(body, "\n")
		counts, clauses := strings.Fields(header), clausesOf(body)
		if len(clauses) != must(strconv.Atoi(counts[1])) {
			t.Fatalf("%d clauses under a header of %s", len(clauses), header)
		}
		requireSolutions(t, form, e, p, extensions(clauses, must(strconv.Atoi(counts[0])), nil))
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
		{"opb-2016", Plain, clasp, claspAnswers},
		{"opb-2016", Strong, clasp, claspAnswers},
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

func TestNumberedOPBHasTheCompetitionsHeader(t *testing.T) {
	for _, p := range cases(t, 30) {
		for _, e := range []Encoding{Plain, Strong} {
			text := string(must(Named("opb-numbered", e).Write(t.Context(), p, model.Options{})))
			var greatest int
			for line := range strings.Lines(text) {
				sum := 0
				for word := range strings.FieldsSeq(line) {
					if n, err := strconv.Atoi(word); err == nil && line[0] != '*' {
						sum += max(n, -n)
					}
				}
				greatest = max(greatest, sum)
			}
			equations := len(regexp.MustCompile(` = -?\d+ ;\n`).FindAllString(text, -1))
			want := fmt.Sprintf(`^\* #variable= \d+ #constraint= %d #equal= %d intsize= %d\n`,
				strings.Count(text, " ;\n"), equations, len(fmt.Sprintf("%b", greatest)))
			if !regexp.MustCompile(want).MatchString(text) {
				t.Fatalf("no %q in\n%s", want, text)
			}
		}
	}
}

// Totalisers alone would take millions of clauses for pips as high as these.
func TestCNFGrowsWithTheModel(t *testing.T) {
	p := puzzletest.Parse(t, "2 6\n1 1 2 3 4 5\n6 7 7 8 9 9\n9\n"+
		"1 < 150\n2 < 90\n3 > 10\n4 < 80\n5 > 20\n6 < 95\n7 = 130\n8 < 70\n9 > 60\n"+
		"6\n3 97\n41 89\n3 41\n89 97\n41 41\n3 3")
	for _, e := range []Encoding{Plain, Strong} {
		terms := 0
		for _, c := range must(e.build(t.Context(), p, model.Options{})).Constraints {
			terms += len(c.Terms)
		}
		if clauses := bytes.Count(must(e.writeCNF(t.Context(), p, model.Options{})), []byte(" 0\n")); clauses > 100*terms {
			t.Errorf("%s: %d clauses for %d terms", e, clauses, terms)
		}
	}
}

func TestAddersAllowExactlyTheSumsInTheRange(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		weights := make([]int64, 1+rng.IntN(5))
		var r sumRange
		for v := range weights {
			weights[v] = 1 + rng.Int64N(1<<rng.IntN(5))
			r.numbers = append(r.numbers, slices.Repeat(unary{literal(v + 1)}, int(weights[v])))
			r.most += weights[v]
		}
		r.low = rng.Int64N(r.most + 1)
		r.high = r.low + rng.Int64N(r.most-r.low+1)
		f := &formula{ctx: t.Context(), memoryLimit: 1 << 30, variables: len(weights)}
		f.requireInBinary(r)
		clauses := clausesOf(string(f.text))
		for chosen := range 1 << len(weights) {
			var assumed []int
			var sum int64
			for v, weight := range weights {
				bit := chosen >> v & 1
				assumed = append(assumed, (2*bit-1)*(v+1))
				sum += int64(bit) * weight
			}
			ways := len(extensions(clauses, f.variables, assumed))
			if ways > 1 || (ways == 1) != (r.low <= sum && sum <= r.high) {
				t.Fatalf("%v with the weights %v, from %d to %d, has %d solutions", assumed, weights, r.low, r.high, ways)
			}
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
	// The 0/1 model of this fits in the memory, and its clauses do not.
	wide := puzzletest.Parse(t, "2 10\n"+strings.Repeat("1 ", 10)+"\n"+strings.Repeat("1 ", 10)+
		"\n1\n1 = 90\n10\n"+strings.Repeat("0 1\n2 3\n4 5\n6 7\n8 9\n", 2))
	must(Plain.build(t.Context(), wide, model.Options{MemoryLimit: 3 << 19}))
	_, err := Plain.writeCNF(t.Context(), wide, model.Options{MemoryLimit: 3 << 19})
	if !errors.Is(err, model.ErrTooLarge) {
		t.Errorf("cnf past its memory: %v", err)
	}
}
