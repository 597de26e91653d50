// Command backtrack is a small solver of Pips, to show how a program plugs into "pipscp compare".
// It reads CodinGame text on standard input, and prints the answer or "infeasible".
// With the flag -lines it speaks the protocol "lines" instead: it stays alive, and reports its own time.
package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"time"
)

type cell struct{ x, y int }

type region struct {
	op     string
	target int
	size   int
	pips   []int
}

// holds reports whether the rule can still hold with the pips so far.
func (r *region) holds() bool {
	sum, last, full := 0, len(r.pips)-1, len(r.pips) == r.size
	for _, pip := range r.pips {
		sum += pip
	}
	switch r.op {
	case "==":
		return r.pips[last] == r.pips[0]
	case "!=":
		return slices.Index(r.pips, r.pips[last]) == last
	case "=":
		return sum == r.target || sum < r.target && !full
	case "<":
		return sum < r.target
	case ">":
		return sum > r.target || !full
	}
	return true
}

type board struct {
	regionOf map[cell]*region
	answer   [][5]int // two pips, x, y and the orientation
	nodes    int
}

// cover lays a domino on the first open cell in every way.
func (b *board) cover(open []cell, box [][2]int) bool {
	if len(open) == 0 {
		return len(box) == 0
	}
	b.nodes++
	at := open[0]
	for orientation, mate := range []cell{{at.x + 1, at.y}, {at.x, at.y + 1}} {
		m := slices.Index(open, mate)
		for i := 0; m > 0 && i < 2*len(box); i++ {
			first, second := b.regionOf[at], b.regionOf[mate]
			p, q := box[i/2][i%2], box[i/2][1-i%2]
			first.pips = append(first.pips, p)
			fits := first.holds()
			second.pips = append(second.pips, q)
			if fits && second.holds() && b.cover(slices.Concat(open[1:m], open[m+1:]), slices.Concat(box[:i/2], box[i/2+1:])) {
				b.answer = append(b.answer, [5]int{p, q, at.x, at.y, orientation})
				return true
			}
			second.pips = second.pips[:len(second.pips)-1]
			first.pips = first.pips[:len(first.pips)-1]
		}
	}
	return false
}

// parse returns an empty board, its cells and the dominoes.
func parse(in io.Reader) (*board, []cell, [][2]int) {
	read := func(values ...any) {
		if _, err := fmt.Fscan(in, values...); err != nil {
			log.Fatal(err)
		}
	}
	var height, width, id, n int
	var open []cell
	b, regions := &board{regionOf: map[cell]*region{}}, map[int]*region{}
	read(&height, &width)
	for i := range height * width {
		read(&id)
		if id < 0 {
			continue
		}
		if regions[id] == nil {
			regions[id] = &region{}
		}
		regions[id].size++
		open = append(open, cell{i % width, i / width})
		b.regionOf[open[len(open)-1]] = regions[id]
	}
	for read(&n); n > 0; n-- {
		read(&id)
		read(&regions[id].op, &regions[id].target)
	}
	read(&n)
	box := make([][2]int, n)
	for i := range box {
		read(&box[i][0], &box[i][1])
	}
	return b, open, box
}

// serve answers each line of JSON with another. Go does not buffer standard output, so there is nothing to flush.
func serve() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var question struct{ Puzzle string }
	for in.Decode(&question) == nil {
		b, open, box := parse(strings.NewReader(question.Puzzle))
		start := time.Now()
		status := "infeasible"
		if b.cover(open, box) {
			status = "solved"
		}
		err := out.Encode(map[string]any{
			"status":   status,
			"solution": b.answer,
			"seconds":  time.Since(start).Seconds(),
			"stats":    map[string]int{"nodes": b.nodes},
		})
		if err != nil {
			log.Fatal(err)
		}
	}
}

func main() {
	lines := flag.Bool("lines", false, `speak the protocol "lines"`)
	flag.Parse()
	if *lines {
		serve()
		return
	}
	b, open, box := parse(bufio.NewReader(os.Stdin))
	if !b.cover(open, box) {
		fmt.Println("infeasible")
	}
	for _, d := range b.answer {
		fmt.Println(d[0], d[1], d[2], d[3], d[4])
	}
}
