package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pipscp/configs"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// A Program is someone else's solver, from the setting "solvers".
type Program struct {
	Name    string
	Command []string
	// Files are those that the program depends on and that its command does not name.
	Files []string
	Kinds []string
	// Protocol is one of [Protocols].
	Protocol string
	Encoding string // Plain or Strong, if the protocol has encodings
	// Engine is "cpsat" if the program's stats are CP-SAT's, and else empty.
	Engine string
	// Parameters has the default of each parameter, as text. [Settings.Parameters] has those that count.
	Parameters Values
}

// CountsWork reports whether a solver keeps to a work limit, as each engine does. It is true of the zero value.
func (p Program) CountsWork() bool { return p.Command == nil || p.Protocol == Lines && p.Engine != "" }

// The protocols that a program speaks itself, and the encodings of the model that a general solver gets.
const (
	Text   = "text"
	Lines  = "lines"
	Plain  = "plain"
	Strong = "strong"
)

// Protocols names the ways to give a program a puzzle and to read its answer. Package worker has each.
var Protocols = []string{Text, Lines, "opb", "dimacs", "minizinc"}

// HasEncodings reports whether a protocol's model is either plain or strong.
func HasEncodings(protocol any) bool {
	return protocol == "opb" || protocol == "dimacs" || protocol == "minizinc"
}

// parseProgram takes a command as a list of words, or as one line for the shell.
func parseProgram(value any) (any, error) {
	fields, _ := value.(map[string]any)
	program := Values{"kinds": []any{}}
	for key, field := range fields {
		var err error
		key = strings.ToLower(key)
		switch key {
		case "name":
			program[key], err = parseString(field)
		case "kinds":
			program[key], err = listOf(oneOf(format.Kinds()))(field)
		case "protocol":
			program[key], err = oneOf(Protocols)(field)
		case "encoding":
			program[key], err = oneOf([]string{Plain, Strong})(field)
		case "command":
			program[key], err = parseCommand(field)
		case "files":
			program[key], err = listOf(parseString)(field)
		case "engine":
			program[key], err = oneOf([]string{string(solver.CPSAT)})(field)
		case "parameters":
			program[key], err = parseParameters(field)
		default:
			err = errors.New("is not one of name, command, files, protocol, encoding, kinds, engine and parameters")
		}
		if err != nil || field == nil {
			return nil, wrongValue{key, fmt.Errorf("has an entry whose %.60q %w", key, cmp.Or(err, errors.New("has no value")))}
		}
	}
	name, _ := program["name"].(string)
	name = strings.TrimSpace(name)
	program["name"] = name
	switch {
	case name == "" || program["command"] == nil:
		return nil, errors.New(`is not a list of entries such as {name: mine, command: "./mine"}`)
	case slices.Contains(slices.Concat(Engines, configs.Profiles()), name):
		return nil, fmt.Errorf("has a program called %s, like an engine or a profile; give it another name", name)
	case program["encoding"] != nil && !HasEncodings(program["protocol"]):
		return nil, wrongValue{"encoding", fmt.Errorf(
			`gives %s an "encoding", which only the protocols opb, dimacs and minizinc have; name one, or remove it`, name)}
	}
	return program, nil
}

func parseCommand(value any) (any, error) {
	if line, ok := value.(string); ok && strings.TrimSpace(line) != "" {
		if !strings.ContainsAny(line, "|&;<>()$`\\\"'*?[#~={\n") {
			value = anyOf(strings.Fields(line)) // a shell would only add to the time
		} else {
			value = []any{"sh", "-c", line}
		}
	}
	words, ok := value.([]any)
	if !ok || len(words) == 0 {
		return nil, errors.New("is not a line for the shell or a list of words")
	}
	return listOf(parseString)(words)
}

func anyOf(words []string) (list []any) {
	for _, word := range words {
		list = append(list, word)
	}
	return list
}

func wordsOf(list any) (words []string) {
	items, _ := list.([]any)
	for _, item := range items {
		words = append(words, fmt.Sprint(item))
	}
	return words
}

// Programs lists the programs of the settings.
func (s Settings) Programs() (programs []Program) {
	for _, item := range get[[]any](s, "", "solvers") {
		fields := item.(Values)
		protocol, _ := fields["protocol"].(string)
		encoding, _ := fields["encoding"].(string)
		p := Program{
			Name:     fields["name"].(string),
			Command:  wordsOf(fields["command"]),
			Files:    wordsOf(fields["files"]),
			Kinds:    wordsOf(fields["kinds"]),
			Protocol: cmp.Or(protocol, Text),
		}
		p.Engine, _ = fields["engine"].(string)
		p.Parameters, _ = fields["parameters"].(Values)
		if HasEncodings(protocol) {
			p.Encoding = cmp.Or(encoding, Strong)
		}
		if p.Kinds == nil {
			p.Kinds = format.Kinds()
		}
		programs = append(programs, p)
	}
	return programs
}
