package report_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"pipscp/internal/puzzletest"
)

// The puzzles all have one size, so the page has no plot of time against size.
const inspection = `[
	document.documentElement.scrollWidth > innerWidth && "the page scrolls sideways",
	document.querySelector("script, link, img, iframe") && "it has a script or loads something",
	performance.getEntriesByType("resource").length && "it has loaded something",
	!document.querySelector("td:not(:empty)") && "there is no table",
	!document.querySelector(".verdict").innerText.includes("<script>") && "the name is not shown as text",
	[...document.querySelectorAll("figure svg")].filter(s => s.getBoundingClientRect().height > 100).length != 9 &&
		"three plots and six boards are not all shown",
].filter(Boolean)`

func TestThePageInABrowser(t *testing.T) {
	puzzletest.NeedTool(t, "chromium")
	path := filepath.Join(t.TempDir(), "report.html")
	if _, err := hostileReport(t).Save(path); err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Getuid() == 0))
	browser, stop := chromedp.NewExecAllocator(t.Context(), options...)
	defer stop()
	tab, stop := chromedp.NewContext(browser)
	defer stop()
	for _, width := range []int64{1280, 375} {
		if err := chromedp.Do(tab, chromedp.EmulateViewport(width, 800), chromedp.Navigate("file://"+path)); err != nil {
			t.Fatal(err)
		}
		faults, err := chromedp.Run(tab, chromedp.Evaluate[[]string](inspection))
		if err != nil || len(faults) > 0 {
			t.Errorf("at a width of %d: %q, %v", width, faults, err)
		}
	}
}
