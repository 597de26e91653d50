package report_test

import (
	"testing"

	"pipscp/internal/store/record"
)

func built(name, release, fingerprint string, seconds float64) record.Record {
	r := result("mine", name, "solved", seconds)
	r.Run.Pipscp, r.Run.Fingerprint = release, fingerprint
	return r
}

func TestTwoBuildsNeverShareARow(t *testing.T) {
	r := load(t,
		built("p", "1.0.0", "", 1),
		built("p", "1.1.0+abc", "", 2), built("p", "1.1.0+def", "", 3),
		built("p", "1.3.0", "aaaaaaaa11", 4),
		built("p", "1.3.0", "bbbbbbbb22", 5), built("added", "1.3.0", "bbbbbbbb22", 9))
	contains(t, r.CSV(),
		"all,all,mine (1.0.0),1,1,0,0,0,0,1,",
		"all,all,mine (1.1.0+abc),1,1,0,0,0,0,2,", "all,all,mine (1.1.0+def),1,1,0,0,0,0,3,",
		"all,all,mine (aaaaaaaa),1,1,0,0,0,0,4,", "all,all,mine (bbbbbbbb),1,1,0,0,0,0,5,")
	contains(t, r.LaTeX(), "mine (1.0.0) & ", "leaves out 1 puzzle")
}

func TestAStudyThatWentOnWithAnotherBuildReportsTheLater(t *testing.T) {
	r := load(t, built("p1", "1.1.0", "", 1), built("p2", "1.2.0", "", 2), built("p3", "1.2.0", "", 4))
	contains(t, r.CSV(), "all,all,mine (1.2.0),2,2,0,0,0,0,3,")
	contains(t, r.Markdown(), "has the same name: mine (1.1.0).")
}

func TestALabelDoesNotClaimASettingThatWasOverruled(t *testing.T) {
	r := result("cpsat:num_workers=64", "p", "solved", 1)
	r.Run.Overruled = []string{"cpsat.num_workers"}
	contains(t, load(t, r).CSV(), "all,all,cpsat:num_workers=64 (num_workers overruled),")
}
