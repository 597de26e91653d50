package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pipscp/configs"
	"pipscp/puzzle/format"
)

// A Program is someone else's solver, from the setting "solvers".
type Program struct {
	Name    string
	Command []string
	Kinds   []string
}

// parseProgram takes a command as a list of words, or as one line for the shell.
func parseProgram(value any) (any, error) {
	fields, _ := value.(map[string]any)
	program := Values{"kinds": []any{}}
	for key, field := range fields {
		var err error
		switch key = strings.ToLower(key); {
		case key == "name":
			program[key] = text(field)
		case key == "kinds":
			program[key], err = listOf(oneOf(format.Kinds()))(field)
		case key != "command":
			err = errors.New("is not one of name, command and kinds")
		default:
			program[key], err = parseCommand(field)
		}
		if err != nil || field == nil {
			return nil, fmt.Errorf("has an entry whose %q %w", key, cmp.Or(err, errors.New("has no value")))
		}
	}
	name, _ := program["name"].(string)
	switch {
	case name == "" || program["command"] == nil:
		return nil, errors.New(`is not a list of entries such as {name: mine, command: "./mine"}`)
	case slices.Contains(slices.Concat(Engines, configs.Profiles()), name):
		return nil, fmt.Errorf("has a program called %s, like an engine or a profile; give it another name", name)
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
	return anyOf(wordsOf(words)), nil
}

func anyOf(words []string) (list []any) {
	for _, word := range words {
		list = append(list, word)
	}
	return list
}

func wordsOf(list any) (words []string) {
	for _, item := range list.([]any) {
		words = append(words, fmt.Sprint(item))
	}
	return words
}

// Programs lists the programs of the settings.
func (s Settings) Programs() (programs []Program) {
	for _, item := range get[[]any](s, "", "solvers") {
		fields := item.(Values)
		p := Program{fields["name"].(string), wordsOf(fields["command"]), wordsOf(fields["kinds"])}
		if p.Kinds == nil {
			p.Kinds = format.Kinds()
		}
		programs = append(programs, p)
	}
	return programs
}
