package cli

import (
	"os"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"pipscp/internal/store/origin"
	"pipscp/internal/task/draw"
)

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// An output prints results in the format that --format asks for.
type output struct {
	*app
	chosen   *string
	several  bool // the puzzles come from several files, or from a folder
	pictures []draw.Picture
	origins  origin.Index
}

func (a *app) newOutput(cmd *cobra.Command) *output {
	usage := "the output; board on a terminal, else answer"
	return &output{app: a, chosen: choiceFlag(cmd, "format", "", usage, "answer", "board", "json", "svg")}
}

func (o *output) format() string {
	switch {
	case *o.chosen != "":
		return *o.chosen
	case isTerminal(o.stdout):
		return "board"
	}
	return "answer"
}

// picture draws a board at once. It keeps SVG until finish, which makes one document of all the pictures.
func (o *output) picture(picture draw.Picture) error {
	if o.format() == "svg" {
		o.pictures = append(o.pictures, picture)
		return nil
	}
	colour := isTerminal(o.stdout) && os.Getenv("NO_COLOR") == "" && !strings.EqualFold(os.Getenv("TERM"), "dumb")
	if !colour {
		return o.print(draw.Terminal(picture, false))
	}
	// This writer turns the colours into the nearest that the terminal has.
	var err error
	o.status.Aside(func() { _, err = lipgloss.Fprint(o.stdout, draw.Terminal(picture, true)) })
	return err
}

func (o *output) finish() error {
	if len(o.pictures) == 0 {
		return nil
	}
	return o.print(draw.SVG(o.pictures...))
}
