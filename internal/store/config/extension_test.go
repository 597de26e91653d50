package config

import (
	"testing"

	"pipscp/model"
)

func TestAnExtensionThatCannotBeNamedOrCalledIsRefused(t *testing.T) {
	idle := func(*model.Model) error { return nil }
	wrong := map[string]func(*model.Model) error{"none": idle, "Mine": idle, "a,b": idle, "": idle, "nil": nil}
	for name, f := range wrong {
		if SetExtensions(map[string]func(*model.Model) error{name: f}) == nil {
			t.Errorf("%q is taken", name)
		}
	}
}
