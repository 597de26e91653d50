package record

import "strings"

// upgrade gives a record from before release 1.3.0 the keys that it has only in other forms.
func (r *Record) upgrade() {
	if r.Run.Fingerprint != "" {
		return
	}
	delete(r.Run.Settings, "version") // it parted the settings in a cell of CSV
	if r.Run.WorkLimit == 0 {
		r.Run.WorkLimit, _ = number(r.Run.Settings["work_limit"]) // CSV had no column for it
	}
	for _, limit := range []string{ByTime, ByWork} {
		if r.Status == Unknown && strings.Contains(r.Reason, limit+" limit") {
			r.Limit = limit
		}
	}
}
