package steps

import "pipscp/puzzle/magnets"

func newMagnets(*magnets.Puzzle) game { return nil }
