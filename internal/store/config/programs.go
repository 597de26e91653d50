package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-viper/mapstructure/v2"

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
	// Parameters has the default value of each parameter, as text. [Settings.Parameters] has the values in force.
	Parameters Values
}

// CountsWork reports whether the program keeps to a work limit. That is true of the zero value, which stands for an
// engine.
func (p Program) CountsWork() bool { return p.Command == nil || p.Protocol == Lines && p.Engine != "" }

// The protocols that a program speaks itself, and the encodings of the model that a general solver gets.
const (
	Text   = "text"
	Lines  = "lines"
	Plain  = "plain"
	Strong = "strong"
)

// Protocols names the ways to give a program a puzzle and to read its answer. Package worker implements them.
var Protocols = []string{Text, Lines, "opb", "dimacs", "minizinc"}

// HasEncodings reports whether a protocol gives a program a model, which is either plain or strong.
func HasEncodings(protocol any) bool {
	return protocol == "opb" || protocol == "dimacs" || protocol == "minizinc"
}

// GetsModel reports whether the program is a general solver, which is given a model and not the puzzle's text.
func (p Program) GetsModel() bool { return HasEncodings(p.Protocol) }

// entryKeys has the parser of each key that an entry of "solvers" may have.
var entryKeys = map[string]func(any) (any, error){
	"name":       parseString,
	"command":    parseCommand,
	"files":      listOf(parseString),
	"protocol":   oneOf(Protocols),
	"encoding":   oneOf([]string{Plain, Strong}),
	"kinds":      listOf(oneOf(format.Kinds())),
	"engine":     oneOf([]string{string(solver.CPSAT)}),
	"parameters": parseParameters,
}

// parseProgram checks an entry of the setting "solvers".
func parseProgram(value any) (any, error) {
	fields, _ := value.(Values)
	program := Values{"kinds": []any{}}
	for key, field := range fields {
		key = strings.ToLower(key)
		err := errors.New("is not one of name, command, files, protocol, encoding, kinds, engine and parameters")
		if parse := entryKeys[key]; parse != nil {
			program[key], err = parse(field)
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

// parseCommand takes a list of words, or one line for the shell.
func parseCommand(value any) (any, error) {
	words, _ := value.([]any)
	line, _ := value.(string)
	if strings.ContainsAny(line, "|&;<>()$`\\\"'*?[#~={\n") && strings.TrimSpace(line) != "" {
		return []any{"sh", "-c", line}, nil
	}
	for word := range strings.FieldsSeq(line) { // for plain words, a shell would only add to the time
		words = append(words, word)
	}
	if len(words) == 0 {
		return nil, errors.New("is not a line for the shell or a list of words")
	}
	return listOf(parseString)(words)
}

// Programs lists the programs of the settings.
func (s Settings) Programs() (programs []Program) {
	for _, entry := range get[[]any](s, "", "solvers") {
		p := Program{Protocol: Text}
		_ = mapstructure.Decode(entry, &p) // parseProgram has checked the entry
		if p.GetsModel() {
			p.Encoding = cmp.Or(p.Encoding, Strong)
		}
		if len(p.Kinds) == 0 {
			p.Kinds = format.Kinds()
		}
		programs = append(programs, p)
	}
	return programs
}
