package record

import (
	"maps"

	"pipscp/internal/sys/version"
)

// An Identity says how a run was made: by which solver, and with all the settings that the user named.
// Resuming and reports both go by it. It leaves out what was not named, so a release may change the defaults.
//
// Older records say less, so an identity has up to three forms, each with more detail than the last: the
// changed settings, those and the held ones, and those and all named defaults. It has the forms that its record knows.
type Identity struct{ forms []string }

// Identity returns how r was made, apart from the limits on time and work and any other keys given.
func (r *Record) Identity(without ...string) Identity {
	var id Identity
	var form string
	for _, atDefault := range r.knownDefaults() {
		if form == "" || len(atDefault) > 0 {
			form = JSON([]any{r.Solver, r.By, r.settingsWith(atDefault, without)})
		}
		id.forms = append(id.forms, form)
	}
	return id
}

// Named returns the settings in r's [Identity].
func (r *Record) Named(without ...string) map[string]any {
	known := r.knownDefaults()
	return r.settingsWith(known[len(known)-1], without)
}

// knownDefaults returns, for each form of r's identity, the settings at their default value that it has.
func (r *Record) knownDefaults() []map[string]any {
	held := r.Run.Held
	if r.Run.Settings["command"] != nil {
		held = nil // 1.1.0 wrote them for an outside program, which has no stages
	}
	switch {
	case r.Run.NamedDefaults != nil:
		return []map[string]any{nil, held, r.Run.NamedDefaults}
	case r.fromCSV || version.Release(r.Run.Pipscp) == "1.0.0":
		return []map[string]any{nil}
	}
	return []map[string]any{nil, held}
}

func (r *Record) settingsWith(atDefault map[string]any, without []string) map[string]any {
	settings := map[string]any{}
	maps.Copy(settings, atDefault)
	maps.Copy(settings, r.Run.Settings)
	delete(settings, "time_limit")
	delete(settings, "work_limit")
	for _, key := range without {
		delete(settings, key)
	}
	return settings
}

// Matches reports whether two identities agree in all that both know.
func (id Identity) Matches(other Identity) bool {
	common := min(id.Detail(), other.Detail())
	return common >= 0 && id.forms[common] == other.forms[common]
}

// Detail is higher for an identity that knows more.
func (id Identity) Detail() int { return len(id.forms) - 1 }

// String returns the form with the most detail.
func (id Identity) String() string { return id.forms[id.Detail()] }
