// The bridge between the page and Python (morale/web/shell/browser.py). It holds no rule.
// The build joins this folder into one plain script, page.js, so a name at the top of a file is unique among them.
// It runs before the first paint, so that the form works while Python loads.
import { alignHistory, noteEntry, setAddress } from "./history.js";
import { keepInput, navigated } from "./opening.js";
import { NEWS_MS, paint } from "./paint.js";
import { attach, report, sendIdle } from "./queue.js";

window.morale = {
  NEWS_MS,
  send: report,
  paint,
  keepInput,
  setAddress,
  morph: null, // Set by boot.js.
  later(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(sendIdle, delay);
  },
  attach(handler) {
    this.attached = true;
    attach(handler, this.takeUntold());
  },
};

noteEntry();
navigated();
// A reload closes the sheet, and leaves its entry behind.
alignHistory();
