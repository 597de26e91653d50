package cpsat

import "pipscp/cpsat/satpb"

// An IntervalVar is a stretch of time or space, from its start up to but not including its end.
// The model lists it among the constraints.
type IntervalVar struct {
	constraint Constraint
}

// Index returns the position of v among the model's constraints.
func (v IntervalVar) Index() ConstrIndex { return v.constraint.index }

// Name returns what [IntervalVar.WithName] set.
func (v IntervalVar) Name() string { return v.constraint.Name() }

// WithName names v in the model, for people who read it, and returns v.
func (v IntervalVar) WithName(name string) IntervalVar {
	return IntervalVar{v.constraint.WithName(name)}
}

// NewIntervalVar returns an interval, and requires start + size == end and size >= 0.
func (b *Builder) NewIntervalVar(start, size, end LinearArgument) IntervalVar {
	return b.NewOptionalIntervalVar(start, size, end, b.TrueVar())
}

// NewFixedSizeIntervalVar returns an interval of a constant size.
func (b *Builder) NewFixedSizeIntervalVar(start LinearArgument, size int64) IntervalVar {
	return b.NewOptionalFixedSizeIntervalVar(start, size, b.TrueVar())
}

// NewOptionalIntervalVar returns an interval that counts only when present is true.
func (b *Builder) NewOptionalIntervalVar(start, size, end LinearArgument, present BoolVar) IntervalVar {
	b.AddEquality(Sum(start, size), end).OnlyEnforceIf(present)
	interval := b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_Interval{
		Interval: &satpb.IntervalConstraintProto{
			Start: b.expression(start), Size: b.expression(size), End: b.expression(end),
		},
	}})
	return IntervalVar{interval.OnlyEnforceIf(present)}
}

// NewOptionalFixedSizeIntervalVar returns an interval of a constant size that counts only when present is true.
func (b *Builder) NewOptionalFixedSizeIntervalVar(start LinearArgument, size int64, present BoolVar) IntervalVar {
	return b.NewOptionalIntervalVar(start, Constant(size), Sum(start).AddConstant(size), present)
}

func (b *Builder) interval(v IntervalVar) int32 {
	b.checkOwner(v.constraint.owner)
	return int32(v.Index())
}

// AddNoOverlap requires that no two of the intervals that are present overlap.
func (b *Builder) AddNoOverlap(intervals ...IntervalVar) Constraint {
	disjoint := &satpb.NoOverlapConstraintProto{}
	for _, v := range intervals {
		disjoint.Intervals = append(disjoint.Intervals, b.interval(v))
	}
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_NoOverlap{NoOverlap: disjoint}})
}

// A NoOverlap2DConstraint is made by [Builder.AddNoOverlap2D].
type NoOverlap2DConstraint struct{ Constraint }

// AddNoOverlap2D requires that no two rectangles overlap. Add them to the result.
func (b *Builder) AddNoOverlap2D() NoOverlap2DConstraint {
	return NoOverlap2DConstraint{b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_NoOverlap_2D{
		NoOverlap_2D: &satpb.NoOverlap2DConstraintProto{},
	}})}
}

// AddRectangle adds the rectangle with the sides x and y. It counts when both are present.
func (c NoOverlap2DConstraint) AddRectangle(x, y IntervalVar) {
	if rectangles := c.proto.GetNoOverlap_2D(); rectangles != nil {
		rectangles.XIntervals = append(rectangles.XIntervals, c.owner.interval(x))
		rectangles.YIntervals = append(rectangles.YIntervals, c.owner.interval(y))
	}
}

// A CumulativeConstraint is made by [Builder.AddCumulative].
type CumulativeConstraint struct{ Constraint }

// AddCumulative requires that at no time the demands add up to more than capacity. Add them to the result.
func (b *Builder) AddCumulative(capacity LinearArgument) CumulativeConstraint {
	return CumulativeConstraint{b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_Cumulative{
		Cumulative: &satpb.CumulativeConstraintProto{Capacity: b.expression(capacity)},
	}})}
}

// AddDemand takes up demand of the capacity during the interval, if that is present.
func (c CumulativeConstraint) AddDemand(interval IntervalVar, demand LinearArgument) {
	if cumulative := c.proto.GetCumulative(); cumulative != nil {
		cumulative.Intervals = append(cumulative.Intervals, c.owner.interval(interval))
		cumulative.Demands = append(cumulative.Demands, c.owner.expression(demand))
	}
}

// A ReservoirConstraint is made by [Builder.AddReservoirConstraint].
type ReservoirConstraint struct{ Constraint }

// AddReservoirConstraint requires a level that starts at 0 to stay from lo to hi, where lo <= 0 <= hi.
// Add the events that change it to the result. Events of the same time count as one.
func (b *Builder) AddReservoirConstraint(lo, hi int64) ReservoirConstraint {
	return ReservoirConstraint{b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_Reservoir{
		Reservoir: &satpb.ReservoirConstraintProto{MinLevel: lo, MaxLevel: hi},
	}})}
}

// AddEvent adds change to the level at the given time.
func (c ReservoirConstraint) AddEvent(time, change LinearArgument) {
	c.AddOptionalEvent(time, change, c.owner.TrueVar())
}

// AddOptionalEvent adds an event that happens only when active is true.
func (c ReservoirConstraint) AddOptionalEvent(time, change LinearArgument, active BoolVar) {
	if reservoir := c.proto.GetReservoir(); reservoir != nil {
		reservoir.TimeExprs = append(reservoir.TimeExprs, c.owner.expression(time))
		reservoir.LevelChanges = append(reservoir.LevelChanges, c.owner.expression(change))
		reservoir.ActiveLiterals = append(reservoir.ActiveLiterals, c.owner.reference(active))
	}
}
