package magnetsfile

import (
	"bytes"
	"cmp"
	"io"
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
	lines  *scan.Lines
	filter *commentFilter
	// program is set from the first line that is a statement.
	program bool
	// garbled is the last line with a byte that is no text, other than a title or in a string.
	garbled int
}

// newSource takes the comments out before it cleans the lines, since scan.Lines drops an "Output:" line even if a
// comment ends on it.
func newSource(r io.Reader) *source {
	filter := &commentFilter{lines: scan.NewVerbatimLines(r)}
	return &source{lines: scan.NewLines(filter), filter: filter}
}

func (s *source) next() (scan.Line, bool) {
	s.lines.Release()
	line, ok := s.lines.Next()
	s.program = s.program || statement.MatchString(line.Start())
	if scan.IsGarbled(line.Text) && strings.ContainsAny(line.Text, "=[{") &&
		scan.IsGarbled(commentOrString.ReplaceAllString(line.Text, "")) {
		s.garbled = line.Number
	}
	return line, ok
}

// fault returns what hid the end of the file, if anything did.
func (s *source) fault() error {
	err := cmp.Or(s.filter.lines.Err(), s.lines.Err())
	if err == nil && s.filter.commentEnd != "" {
		return scan.Errorf(s.filter.commentLine, "this comment never ends; close it with %s", s.filter.commentEnd)
	}
	return err
}

// A commentFilter splits a text into code, which it reads out, and the block comments and docstrings,
// which it keeps. In both, everything stays on the line that it had.
type commentFilter struct {
	lines    *scan.Lines
	code     bytes.Buffer
	comments bytes.Buffer // it stops growing once it is past maxComments
	// commentEnd closes the comment that has been open since commentLine. It is empty outside one.
	commentEnd  string
	commentLine int
}

const maxComments = scan.MaxLine

func (s *commentFilter) Read(p []byte) (int, error) {
	if s.code.Len() == 0 {
		s.lines.Release()
		line, ok := s.lines.Next()
		if !ok {
			return 0, io.EOF
		}
		s.code.WriteString(s.withoutComments(line) + "\n")
		s.keep("\n")
	}
	return s.code.Read(p)
}

func (s *commentFilter) keep(comment string) {
	if s.comments.Len() <= maxComments {
		s.comments.WriteString(comment)
	}
}

func (s *commentFilter) withoutComments(line scan.Line) string {
	var code strings.Builder
	for text := line.Text; text != ""; {
		if s.commentEnd != "" {
			comment, after, closed := strings.Cut(text, s.commentEnd)
			s.keep(strings.TrimLeft(comment, " \t*") + " ")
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
			s.commentEnd = commentEnds[found]
			s.commentLine = line.Number
		default:
			code.WriteString(found)
		}
	}
	return code.String()
}
