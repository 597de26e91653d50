package pipscp_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"pipscp"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func ExampleProfile() {
	p, err := format.Parse("AA\n\nA 3\n\n12")
	if err != nil {
		log.Fatal(err)
	}
	options, err := pipscp.Profile("fast", p.Kind())
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(context.Background(), p, options)
	fmt.Println(result.Status, err)
	// Output: solved <nil>
}

func ExampleSettings_Options() {
	settings := pipscp.Settings{Profile: "fast", Set: map[string]string{"model": "regional"}}
	options, err := settings.Options("pips")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(options.Stages[0].Encoding)
	// Output: regional
}

func ExampleSettings_file() {
	options, err := pipscp.Settings{File: "testdata/v1/settings.yaml"}.Options("pips")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(options.TimeLimit)
	// Output: 30s
}

func ExampleExplain() {
	p, err := format.Parse("AA\n\nA 4\n\n12")
	if err != nil {
		log.Fatal(err)
	}
	x, err := pipscp.Explain(context.Background(), p, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(x.Status, "because of", x.Conflict[0].Name)
	fmt.Println(x.Repairs[0].Steps[0])
	// Output:
	// infeasible because of region A
	// change the target of region A from 4 to 3
}

func ExampleCertify() {
	p, err := format.Parse("AA\n\nA 4\n\n12")
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "certificate")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	solution, err := pipscp.Certify(context.Background(), p, dir)
	files, _ := os.ReadDir(dir)
	fmt.Println(solution, err, files[0].Name(), files[1].Name())
	// Output: <nil> <nil> model.opb proof.pbp
}

func ExampleGenerate() {
	p, err := pipscp.Generate(context.Background(), pipscp.Recipe{Width: 6, Height: 5, Want: "unique", Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	tally, err := solver.Count(context.Background(), p, solver.CountOptions{})
	fmt.Println(p.Kind(), tally.Count, err)
	// Output: magnets 1 <nil>
}

func ExampleDraw() {
	p, err := format.Parse("AA\n\nA 3\n\n12")
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(context.Background(), p, solver.Options{Engine: solver.Search})
	if err != nil {
		log.Fatal(err)
	}
	svg, err := pipscp.Draw(p, result.Solution)
	fmt.Println(strings.Contains(svg, "<svg"), err)
	// Output: true <nil>
}
