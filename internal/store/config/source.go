package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/viper"
	"go.yaml.in/yaml/v3"

	plain "pipscp/internal/text"
)

// ReadText reads a small file that a person wrote, whichever editor saved it.
func ReadText(path string) ([]byte, error) {
	file, err := os.Open(path)
	var text []byte
	if err == nil {
		defer file.Close()
		text, err = io.ReadAll(io.LimitReader(plain.Reader(file), maxBytes+1))
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if len(text) > maxBytes {
		err = errTooLarge
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00A0", " ").Replace(string(text))), nil
}

// WithFile returns s with a settings file on top. It is YAML unless it ends in .toml or .json.
func (s Settings) WithFile(path string) (Settings, error) {
	text, err := ReadText(path)
	if err != nil {
		return s, err
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".toml":
		return s.withText(text, parseTOML, path)
	case ".json":
		return s.withText(text, parseJSON, path)
	}
	return s.withText(text, parseYAML, path)
}

func (s Settings) withText(text []byte, syntax func([]byte) (*yaml.Node, error), source string) (Settings, error) {
	top, err := parse(text, syntax)
	if err == nil {
		s, err = s.withDocument(top, source)
	}
	if f, ok := errors.AsType[fault](err); ok {
		return s, fmt.Errorf("%s:%d: %w", source, f.line, f.error)
	} else if err != nil {
		return s, fmt.Errorf("%s: %w", source, err)
	}
	return s, nil
}

// Tuned is the section in which tune says how it came by the settings of each kind of puzzle. It sets nothing.
const Tuned = "tuned"

func (s Settings) withDocument(top Node, source string) (Settings, error) {
	sections, ok := top.Value.(Values)
	if !ok && top.Value != nil {
		return s, top.Errorf(`write keys with their values, as in "time_limit: 5s" or {"time_limit": "5s"}`)
	}
	delete(sections, Tuned)
	values, known := Values{}, append(Keys(), ParametersPrefix)
	for key, value := range sections {
		if strings.EqualFold(key, "solvers") { // viper would put the names of their parameters in lower case
			values["solvers"] = value
			delete(sections, key)
		}
	}
	v := viper.New()
	_ = v.MergeConfigMap(sections) // it never fails
	for _, key := range v.AllKeys() {
		if value := v.Get(key); value != nil || !isSection(key, known) {
			values[key] = value
		}
	}
	// The version comes first: a file of a later one may well have keys that are unknown here.
	var err error
	if version, ok := values["version"]; ok {
		_, err = Check("version", version)
	}
	if err == nil {
		s, err = s.With(values, source)
	}
	if wrong, ok := errors.AsType[wrongValue](err); ok {
		err = top.Field(wrong.path).Errorf("%w", wrong)
	}
	return s, err
}

func isSection(key string, known []string) bool {
	prefix := key + "."
	return slices.ContainsFunc(known, func(name string) bool { return strings.HasPrefix(name, prefix) })
}

// environment is what the PIPSCP_* variables say. Viper lists only the variables of keys that
// it knows, and a misspelt one must be refused, so they are read here.
type environment struct {
	profile, file string
	layers        []layer // the variables for one kind of puzzle come last, so that they win
}

func readEnvironment(environ []string) (env environment, err error) {
	var specific []layer
	for _, entry := range environ {
		switch name, value, _ := strings.Cut(entry, "="); {
		case !strings.HasPrefix(name, "PIPSCP_") || value == "":
		case name == "PIPSCP_PROFILE":
			env.profile = value
		case name == "PIPSCP_CONFIG":
			env.file = value
		default:
			key, err := keyOfVariable(name)
			if err != nil {
				return env, err
			}
			if kind, _ := SplitKind(key); kind != "" {
				specific = append(specific, layer{name, Values{key: value}})
			} else {
				env.layers = append(env.layers, layer{name, Values{key: value}})
			}
		}
	}
	env.layers = append(env.layers, specific...)
	return env, nil
}

func keyOfVariable(name string) (string, error) {
	names := []string{"PIPSCP_PROFILE", "PIPSCP_CONFIG"}
	for _, key := range Keys() {
		variable := "PIPSCP_" + strings.ToUpper(strings.ReplaceAll(key, ".", "_"))
		if variable == name {
			return key, nil
		}
		names = append(names, variable)
	}
	return "", fmt.Errorf("the variable %s is no setting; did you mean %s?", name, nearest(name, names))
}
