package record

import (
	"cmp"
	"maps"

	"pipscp/internal/sys/version"
)

// An Identity says how a run was made: by which solver, and with all the settings that the user named.
// Resuming and reports both go by it. It leaves out what was not named, so a release may change the defaults.
//
// Older records say less, so an identity has up to three forms, each with more detail than the last: the
// changed settings, those and the held ones, and those and all named defaults. It has the forms that its record knows.
type Identity struct {
	solver, by, kind string
	run              Run
	without          []string
	detail           int
	text             string // the form with that detail
}

// The forms of an identity.
const (
	withChanged = iota
	withHeld
	withNamed
)

// Identity returns how r was made, apart from the limits on time and work and any other keys given.
func (r *Record) Identity(without ...string) Identity {
	id := Identity{solver: r.Solver, by: r.By, kind: r.Kind, run: r.Run, without: without, detail: withHeld}
	switch {
	case r.Run.NamedDefaults != nil:
		id.detail = withNamed
	case version.Release(r.Run.Pipscp) == "1.0.0":
		id.detail = withChanged
	}
	id.text = id.form(id.detail)
	return id
}

// Named returns the settings in r's [Identity].
func (r *Record) Named(without ...string) map[string]any {
	id := r.Identity(without...)
	return id.settings(id.detail)
}

func (id Identity) form(detail int) string {
	if detail == id.detail && id.text != "" {
		return id.text
	}
	return JSON([]any{id.solver, id.by, id.settings(detail)})
}

func (id Identity) settings(detail int) map[string]any {
	changed, atDefault := id.run.Settings, id.run.Held
	if detail == withNamed {
		atDefault = id.run.NamedDefaults
	} else if id.detail == withNamed {
		changed, atDefault = id.run.asRelease11(id.kind)
	}
	settings := map[string]any{}
	// 1.1.0 wrote held settings for an outside program too, which has no stages.
	if detail == withNamed || detail == withHeld && changed["command"] == nil {
		maps.Copy(settings, atDefault)
	}
	maps.Copy(settings, changed)
	delete(settings, "time_limit")
	delete(settings, "work_limit")
	for _, key := range id.without {
		delete(settings, key)
	}
	return settings
}

// Matches reports whether two identities agree in all that both know. One without a puzzle takes the other's kind.
func (id Identity) Matches(other Identity) bool {
	id.kind, other.kind = cmp.Or(id.kind, other.kind), cmp.Or(other.kind, id.kind)
	common := min(id.detail, other.detail)
	return id.text != "" && other.text != "" && id.form(common) == other.form(common)
}

// Detail is higher for an identity that knows more.
func (id Identity) Detail() int { return id.detail }

// String returns the form with the most detail.
func (id Identity) String() string { return id.text }
