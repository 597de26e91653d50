package model

import (
	"fmt"
	"runtime"
	"strings"
)

// extend calls the user's function. A panic in it is an error too, so that it costs a study only one result.
func (m *Model) extend() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the extension panicked at %s: %v", placeOfPanic(), cause)
		}
	}()
	if err = m.options.Extend(m); err == nil {
		_, err = m.b.Model()
	}
	if err != nil {
		return fmt.Errorf("the extension failed: %w", err)
	}
	return nil
}

// placeOfPanic returns the file and line that panicked, if a deferred function calls it.
func placeOfPanic() string {
	const skipped = 3 // Callers, this function and the deferred one
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(skipped, callers)])
	for {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/") {
			return fmt.Sprintf("%s:%d", frame.File, frame.Line)
		}
	}
}
