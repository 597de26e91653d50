package report

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"os"
	"slices"
	"strings"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/display"
	"pipscp/internal/task/draw"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
)

//go:embed page.html
var pageTemplate string

type picture struct {
	SVG     template.HTML
	Caption string
	Lines   []string
}

// inline marks an SVG of ours as safe for the page. Both of its writers escape all text.
func inline(svg string) template.HTML {
	_, element, _ := strings.Cut(svg, "<svg")
	return template.HTML("<svg" + element)
}

func (r *Report) page(plots []picture) ([]byte, error) {
	// The template escapes markup by itself, but lets control characters through.
	page, err := template.New("page").Funcs(template.FuncMap{"text": display.Printable}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	tables := r.pageTables()
	var out bytes.Buffer
	err = page.Execute(&out, map[string]any{
		"Wrongs": r.wrongLines(), "Verdict": r.verdict(), "Warnings": r.warnings(), "All": tables[0], "Groups": tables[1:],
		"Note": r.pageNote(tables), "Plots": plots, "Extremes": r.extremes(), "SetUp": r.setUp(true).Rows,
	})
	return out.Bytes(), err
}

// extremes returns the puzzles on which the solvers differ most. The solvers take turns to add their widest win.
func (r *Report) extremes() (pictures []picture) {
	const most = 6
	var chosen []*subject
	for turn := 0; turn < most*len(r.solvers) && len(chosen) < most; turn++ {
		win := func(s *subject) float64 {
			own := s.scores[turn%len(r.solvers)]
			if own != s.score(best) || slices.Contains(chosen, s) {
				return 0
			}
			return slices.MaxFunc(s.scores, func(a, b score) int { return cmp.Compare(a.par2, b.par2) }).par2 / own.par2
		}
		widest := slices.MaxFunc(r.puzzles, func(a, b *subject) int { return cmp.Compare(win(a), win(b)) })
		if win(widest) > 1 {
			chosen = append(chosen, widest)
		}
	}
	for _, s := range chosen {
		p := picture{Caption: s.name}
		for i, x := range s.scores {
			p.Lines = append(p.Lines, r.solvers[i].name+": "+x.text(r.measure))
		}
		switch found := s.puzzle(); {
		case found == nil:
			p.Lines = append(p.Lines, "It is not drawn, since its file was not found or has changed.")
		case found.Size() > 500:
			p.Lines = append(p.Lines, "It is too large to draw here.")
		default:
			p.SVG = inline(draw.SVG(draw.Picture{Puzzle: found}))
		}
		pictures = append(pictures, p)
	}
	return pictures
}

func (x score) text(m record.Measure) string {
	words := [...]string{
		solved: "solved", refuted: "refuted", timedOut: "timed out",
		failed: "failed", wrong: "wrong", unconfirmed: "not confirmed",
	}[x.outcome]
	switch {
	case x.outcome.decided():
		return words + " in " + amountText(m, x.bound)
	case x.outcome == timedOut && x.bound > 0 && x.bound != unmeasured:
		return words + " after " + amountText(m, x.bound)
	}
	return words
}

// puzzle returns the puzzle from its record or else from its file, or nil.
func (s *subject) puzzle() puzzle.Puzzle {
	p, _ := format.Parse(s.text) // nil if there is no text
	file, _, _ := strings.Cut(s.name, "#")
	if info, err := os.Stat(file); p == nil && err == nil && info.Mode().IsRegular() {
		p = format.One(format.ReadFile(s.name, "")).Puzzle
	}
	if p == nil || p.ID() != s.id {
		return nil
	}
	return p
}
