package magnetsfile

import (
	"regexp"
	"strings"

	"pipscp/puzzle/internal/scan"
)

var (
	// A string is matched too, since no comment starts within one.
	commentOrString = regexp.MustCompile(`"""|'''|/\*|//|#|"(?:\\.|[^"\\])*"`)
	commentEnds     = map[string]string{`"""`: `"""`, `'''`: `'''`, "/*": "*/"}

	// statement matches a line that a program has, but no list of arrays and no title.
	statement = regexp.MustCompile(strings.Join([]string{
		`\b(for|if|while|switch|main|print\w*|log)\s?\(`,
		`\b(def|function|void|bool|boolean|int|char) \w*\s*\(`,
		`^(for .* in |(if|while) .*[=<>(\[]).*:$`,
		`^(import [\w.*]+( as \w+)?;?$|from [\w.]+ import |using namespace |(public )?class \w+\s*([:({]|$))`,
		`\)\s*(=>|\{)`,
		`\w\]\s*=\s*["'].["']`,
	}, "|"))
)

// A source streams the lines of what may be C, C++, Java, Python or JavaScript, without their comments.
type source struct {
	lines *scan.Lines
	// program is set from the first line that is a statement.
	program bool
	// commentEnd closes the comment that has been open since commentLine. It is empty outside one.
	commentEnd  string
	commentLine int
}

func (s *source) next() (scan.Line, bool) {
	s.lines.Release()
	line, ok := s.lines.Next()
	line.Text = strings.TrimSpace(s.withoutComments(line))
	s.program = s.program || statement.MatchString(line.Start())
	return line, ok
}

func (s *source) withoutComments(line scan.Line) string {
	var code strings.Builder
	for text := line.Text; text != ""; {
		if s.commentEnd != "" {
			_, after, closed := strings.Cut(text, s.commentEnd)
			if closed {
				s.commentEnd = ""
			}
			text = after
			continue
		}
		at := commentOrString.FindStringIndex(text)
		if at == nil {
			code.WriteString(text)
			break
		}
		code.WriteString(text[:at[0]])
		found := text[at[0]:at[1]]
		text = text[at[1]:]
		switch {
		case found == "//" || found == "#":
			text = ""
		case commentEnds[found] != "":
			s.commentEnd, s.commentLine = commentEnds[found], line.Number
		default:
			code.WriteString(found)
		}
	}
	return code.String()
}

// finish yields the fault that hid the end of the file, if there is one.
func (s *source) finish(yield func(scan.Item) bool) {
	if s.commentEnd == "" || s.lines.Err() != nil {
		s.lines.Finish(yield)
		return
	}
	yield(scan.Item{Err: scan.Errorf(s.commentLine, "this comment never ends; close it with %s", s.commentEnd)})
}
