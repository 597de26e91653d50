package config

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"pipscp/cpsat"
	"pipscp/internal/sys/digest"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// Fingerprint is a hash of what the engines do under s: this build, OR-Tools, and the settings as they are resolved
// for each kind of puzzle. It leaves out the seed, the limits on time and work, and whatever the engine does not use.
func (s Settings) Fingerprint() string {
	parts := []any{digest.Build()}
	for _, kind := range format.Kinds() {
		parts = append(parts, s.outsideStages(kind))
		if !solver.Engine(get[string](s, kind, "engine")).UsesCPSAT() {
			continue
		}
		parts = append(parts, cpsat.Version, digest.File(get[string](s, "", "ortools.library")))
		for _, stage := range s.plan(kind) {
			parameters, _ := proto.MarshalOptions{Deterministic: true}.Marshal(stage.Parameters) // none is required
			parts = append(parts, stage.Encoding, stage.Budget, parameters)
		}
	}
	return digest.Of(parts...)
}

// outsideStages returns the settings that are part of the solver, and that no stage can set.
func (s Settings) outsideStages(kind string) Values {
	values := Values{}
	for _, key := range s.setKeys() {
		staged := key == "stages" || key == "model" || strings.HasPrefix(key, parameterPrefix)
		if !staged && !slices.Contains(OfTheRun, key) && s.BearsOn(kind+"."+key) {
			values[key], _ = s.Get(kind, key)
		}
	}
	return values
}
