package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// spreadWidth is that of IEEEtran's table*, in ems of the font that it has there.
const spreadWidth = 64.5

// tabulars writes a table in as many parts as spreadWidth needs. Each stands alone, and needs only booktabs.
func (t table) tabulars() string {
	labels := 0.0
	for k := range t.Labels {
		labels += min(t.width(k), leastLabel)
	}
	var parts []string
	for _, part := range t.fitting(spreadWidth - labels - columnGap*float64(t.Labels-1)) {
		parts = append(parts, part.tabular())
	}
	return strings.Join(parts, "\n")
}

// labelWidths narrows the widest columns of labels until they fit into what the figures leave.
func (t table) labelWidths() []float64 {
	room := spreadWidth - t.figuresWidth() - columnGap*float64(t.Labels-1)
	var narrowFirst []int
	for k := range t.Labels {
		narrowFirst = append(narrowFirst, k)
	}
	slices.SortFunc(narrowFirst, func(a, b int) int { return cmp.Compare(t.width(a), t.width(b)) })
	widths := make([]float64, t.Labels)
	for i, k := range narrowFirst {
		widths[k] = min(t.width(k), room/float64(t.Labels-i))
		room -= widths[k]
	}
	return widths
}

func (t table) tabular() string {
	widths := t.labelWidths()
	wraps := func(k int) bool { return k < t.Labels && widths[k] < t.width(k) }
	var columns, head []string
	for k, header := range t.Header {
		switch {
		case wraps(k):
			columns, head = append(columns, fmt.Sprintf("p{%.2fem}", widths[k])), append(head, texWrapping(header))
		case k < t.Labels:
			columns, head = append(columns, "l"), append(head, texText(header))
		default:
			columns, head = append(columns, "r"), append(head, texStacked(header))
		}
	}
	lines := []string{
		`\begin{tabular}{@{}` + strings.Join(columns, fmt.Sprintf(`@{\hspace{%gem}}`, columnGap)) + "@{}}",
		`\toprule`, strings.Join(head, " & ") + ` \\`, `\midrule`,
	}
	for _, row := range t.Rows {
		cells := make([]string, len(row))
		for k, cell := range row {
			cells[k] = texText(cell)
			if wraps(k) && cell != "" {
				cells[k] = `\raggedright\hangindent=1em ` + texWrapping(cell)
			}
		}
		lines = append(lines, strings.Join(cells, " & ")+` \\`)
	}
	return strings.Join(append(lines, `\bottomrule`, `\end{tabular}`, ""), "\n")
}
