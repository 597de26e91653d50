// Package check replays certificates of unsatisfiability. It shares only the 0/1 model with
// the prover, and knows the part of VeriPB's format 3.0 that docs/proofs.md lists.
package check

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"pipscp/internal/encode/zeroone"
	"pipscp/puzzle"
)

// A Rejection says where and why a certificate proves nothing.
type Rejection struct {
	File  string
	Line  int
	Cause error
}

func (r *Rejection) Error() string { return fmt.Sprintf("%s:%d: %v", r.File, r.Line, r.Cause) }

// Check returns nil only if the certificate proves that p has no solution. A certificate that
// does not is a [*Rejection]; other errors mean that the check could not be done.
func Check(ctx context.Context, p puzzle.Puzzle, model, steps io.Reader) error {
	return Count(ctx, p, 0, nil, model, steps)
}

// A judge reads a file line by line. Its errors are the causes of rejections.
type judge interface {
	line(string) error
	end() error
}

func eachLine(ctx context.Context, name string, file io.Reader, j judge) error {
	lines := bufio.NewScanner(file)
	number := 1
	lines.Buffer(nil, 1<<28)
	for lines.Scan() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := j.line(lines.Text()); err != nil {
			return &Rejection{name, number, err}
		}
		number++
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("%s:%d: %w", name, number, err)
	}
	if err := j.end(); err != nil {
		return &Rejection{name, number, err}
	}
	return nil
}

// A comparison checks that the model file is the puzzle's own model. That matters only to those who run VeriPB on the
// file, since the replay uses the model that was built here.
type comparison struct {
	names []string
	rest  []zeroone.Constraint
	count int // of the solutions that are excluded
}

var errOtherModel = errors.New("this is not the puzzle's model; the certificate is for another puzzle, or was changed")

func (c *comparison) line(text string) error {
	if strings.Contains(text, "\r") {
		return errOtherModel // to another reader, it could end a comment
	}
	if version, ok := strings.CutPrefix(text, zeroone.VersionLine); ok && version != strconv.Itoa(zeroone.Version) {
		return fmt.Errorf("the model's version is %.20q, so a later pipscp may have written it", version)
	}
	if comment, ok := strings.CutPrefix(text, "* "); ok {
		var count int
		if _, err := fmt.Sscanf(comment, zeroone.CountComment, &count); err == nil && count != c.count {
			return fmt.Errorf("the certificate is for --solutions %d, not %d", count, c.count)
		}
	}
	text = strings.TrimSpace(text)
	if text == "" || text[0] == '*' {
		return nil
	}
	if len(c.rest) == 0 || text != string(c.rest[0].Append(nil, c.names)) {
		return errOtherModel
	}
	c.rest = c.rest[1:]
	return nil
}

func (c *comparison) end() error {
	if len(c.rest) > 0 {
		return errOtherModel
	}
	return nil
}
