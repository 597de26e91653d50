package config

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"pipscp/cpsat"
	"pipscp/internal/sys/digest"
	"pipscp/puzzle/format"
)

// Fingerprint is a hash of what the engines do under s: this build, OR-Tools, and the settings as they are resolved
// for each kind of puzzle. It leaves out the seed, the limits on time and work, and whatever the engine does not use.
func (s Settings) Fingerprint() string {
	parts := []any{digest.Build()}
	for _, kind := range format.Kinds() {
		parts = append(parts, s.selected(kind, func(key string) bool {
			return !isStaged(key) && !slices.Contains(OfTheRun, key) && s.BearsOn(kind, key)
		}))
		if !s.Engine(kind).UsesCPSAT() {
			continue
		}
		parts = append(parts, cpsat.Version, digest.File(get[string](s, "", "ortools.library")))
		for _, stage := range s.plan(kind) {
			parameters, _ := proto.MarshalOptions{Deterministic: true}.Marshal(stage.Parameters) // it cannot fail
			parts = append(parts, stage.Encoding, stage.Budget, parameters)
		}
	}
	return digest.Of(parts...)
}
