package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/viper"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadText reads a small file that a person wrote, whichever editor saved it.
func ReadText(path string) ([]byte, error) {
	file, err := os.Open(path)
	var text []byte
	if err == nil {
		defer file.Close()
		decoded := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
		text, err = io.ReadAll(io.LimitReader(decoded, maxBytes+1))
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
	syntax := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if syntax != "toml" && syntax != "json" {
		syntax = "yaml"
	}
	return s.withText(text, syntax, path)
}

func (s Settings) withText(text []byte, syntax, source string) (Settings, error) {
	g := gauge{lines: lines{}}
	if err := g.check(text, syntax); err != nil {
		return s, fmt.Errorf("%s: %w", source, err)
	}
	v := viper.New()
	v.SetConfigType(syntax)
	if err := v.ReadConfig(bytes.NewReader(text)); err != nil {
		return s, fmt.Errorf("%s: this is not %s of the form key and value: %w",
			source, strings.ToUpper(syntax), withLine(errors.Unwrap(err), text))
	}
	if err := checkNothingLost(text, syntax); err != nil {
		return s, fmt.Errorf("%s:%w", source, err)
	}
	values := Values{}
	known := Keys()
	for _, key := range v.AllKeys() {
		if value := v.Get(key); value != nil || !isSection(key, known) {
			values[key] = value
		}
	}
	// The version comes first: a file of a later one may well have keys that are unknown here.
	var err error
	if version, ok := values["version"]; ok {
		_, err = checkValue("version", version)
	}
	if err == nil {
		s, err = s.With(values, source)
	}
	if f, ok := errors.AsType[fault](err); ok {
		err = fmt.Errorf("%s: %w", g.lines.placeOf(f.path, source), f)
	}
	return s, err
}

// withLine adds the line to a fault of JSON or TOML; those of YAML have it. It rewords those that name Go's types.
func withLine(err error, text []byte) error {
	lineAt := func(offset int64) int { return 1 + bytes.Count(text[:max(offset-1, 0)], []byte("\n")) }
	if fault, ok := errors.AsType[*yaml.TypeError](err); ok {
		line, _, _ := strings.Cut(fault.Errors[0], ":")
		return fmt.Errorf(`%s: write a key, a colon, a space and the value, as in "time_limit: 5s"`, line)
	}
	if fault, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf(`line %d: this %s cannot stand here; write, for instance, {"time_limit": "5s"}`,
			lineAt(min(fault.Offset, int64(len(text)))), fault.Value)
	}
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", lineAt(fault.Offset), err)
	}
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := fault.Position()
		return fmt.Errorf("line %d: %w", line, err)
	}
	return err
}

func isSection(key string, known []string) bool {
	prefix := key + "."
	return slices.ContainsFunc(known, func(name string) bool { return strings.HasPrefix(name, prefix) })
}

// environment is what the PIPSCP_* variables say. Viper lists only the variables of keys that
// it knows, and a misspelt one must be refused, so they are read here.
type environment struct {
	profile, file string
	layers        []layer // those for one kind of puzzle last, so that they win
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
