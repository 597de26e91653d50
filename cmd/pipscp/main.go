// Command pipscp solves Pips and Magnets puzzles with OR-Tools CP-SAT or a custom search.
// Run "pipscp --help" for its verbs.
package main

import "pipscp/cli"

func main() { cli.Main(nil) }
