package cpsat

import (
	"fmt"
	"slices"

	"pipscp/cpsat/satpb"
)

// This file keeps CP-SAT 9.15 from crashing, and from calling a solvable model infeasible.

// avoidCrashes turns off the parts of the search that can end the process. They only steer it.
func avoidCrashes(model *satpb.CpModelProto, params *satpb.SatParameters) {
	// CP-SAT aborts if a limit or another worker ends the search while it loads the model
	// that repairs a hint (google/or-tools#5025).
	params.RepairHint = nil
	for _, subsolver := range params.GetSubsolverParams() {
		if subsolver != nil {
			subsolver.RepairHint = nil
		}
	}
	// Local search sets up the graph of a tour only if its condition holds, but reads that graph
	// either way (google/or-tools#5357). Its workers are feasibility jump and violation search.
	// The routing neighbourhoods abort on a solution in which such a tour is broken.
	if slices.ContainsFunc(model.GetConstraints(), isConditionalTour) {
		params.UseFeasibilityJump = new(false)
		params.UseLsOnly = nil
		// Even with num_violation_ls at 0, violation search takes idle workers, unless it is ignored by name.
		// An enumeration refuses such names, so it gets one worker, which does none of these.
		if params.GetEnumerateAllSolutions() {
			params.NumWorkers, params.NumSearchWorkers = new(int32(1)), nil
		} else {
			params.IgnoreSubsolvers = append(params.IgnoreSubsolvers, "ls", "ls_lin", "*routing*")
		}
	}
}

func isConditionalTour(c *satpb.ConstraintProto) bool {
	return len(c.GetEnforcementLiteral()) > 0 && (c.GetCircuit() != nil || c.GetRoutes() != nil)
}

// ensureExpansion has CP-SAT rewrite the constraints that it cannot load as they are.
// If it meets one of those in loading, it answers INFEASIBLE.
func ensureExpansion(model *satpb.CpModelProto, params *satpb.SatParameters) error {
	if params.GetMaxPresolveIterations() <= 0 {
		// The first iteration would expand them. Turning presolve off asks for the same, and expands.
		params.CpModelPresolve = new(false)
	}
	if !params.GetDisableConstraintExpansion() {
		return nil
	}
	for _, c := range model.GetConstraints() {
		if kind := kindOf(c); !slices.Contains(loadable, kind) {
			return fmt.Errorf("%w: with disable_constraint_expansion it may not load %s constraints; "+
				"leave that parameter out, or for a puzzle use the boolean model", ErrInvalid, kind)
		}
	}
	return nil
}

// loadable has the kinds of constraint that CP-SAT loads without expansion, and the empty one.
var loadable = []string{"", "bool_or", "bool_and", "bool_xor", "at_most_one", "exactly_one", "linear"}

// kindOf returns the name of c's kind in cp_model.proto.
func kindOf(c *satpb.ConstraintProto) string {
	message := c.ProtoReflect()
	field := message.WhichOneof(message.Descriptor().Oneofs().ByName("constraint"))
	if field == nil {
		return ""
	}
	return field.TextName()
}

// needsSecondOpinion reports whether INFEASIBLE may be wrong, as it can be with presolve off and
// ten workers or more (google/or-tools#5295). With none named, CP-SAT takes one for each core
// of the machine, whatever share of them this process has.
func needsSecondOpinion(params *satpb.SatParameters) bool {
	workers := max(params.GetNumWorkers(), params.GetNumSearchWorkers())
	return !params.GetCpModelPresolve() && (workers == 0 || workers >= 10)
}
