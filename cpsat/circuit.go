package cpsat

import "pipscp/cpsat/satpb"

// A CircuitConstraint is made by [Builder.AddCircuitConstraint].
type CircuitConstraint struct{ Constraint }

// AddCircuitConstraint requires the chosen arcs to form one cycle through all nodes,
// except those whose arc to themselves is chosen. Add the arcs to the result.
func (b *Builder) AddCircuitConstraint() CircuitConstraint {
	return CircuitConstraint{b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_Circuit{
		Circuit: &satpb.CircuitConstraintProto{},
	}})}
}

// AddArc adds an arc from the node tail to the node head, which is chosen when literal is true.
func (c CircuitConstraint) AddArc(tail, head int32, literal BoolVar) {
	if circuit := c.proto.GetCircuit(); circuit != nil {
		circuit.Tails = append(circuit.Tails, tail)
		circuit.Heads = append(circuit.Heads, head)
		circuit.Literals = append(circuit.Literals, c.owner.reference(literal))
	}
}

// A MultipleCircuitConstraint is made by [Builder.AddMultipleCircuitConstraint].
type MultipleCircuitConstraint struct{ Constraint }

// AddMultipleCircuitConstraint requires the chosen arcs to form routes that start and end at node 0,
// and that together visit each other node once. Add the arcs to the result.
func (b *Builder) AddMultipleCircuitConstraint() MultipleCircuitConstraint {
	return MultipleCircuitConstraint{b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_Routes{
		Routes: &satpb.RoutesConstraintProto{},
	}})}
}

// AddRoute adds an arc from the node tail to the node head, which is chosen when literal is true.
func (c MultipleCircuitConstraint) AddRoute(tail, head int32, literal BoolVar) {
	if routes := c.proto.GetRoutes(); routes != nil {
		routes.Tails = append(routes.Tails, tail)
		routes.Heads = append(routes.Heads, head)
		routes.Literals = append(routes.Literals, c.owner.reference(literal))
	}
}

func (b *Builder) reference(literal BoolVar) int32 {
	b.checkOwner(literal.owner)
	return literal.index
}
