// Makes the phone's Back close the open sheet, by giving sheets one entry in the browser's history.
import { useLayoutEffect, useRef } from "./vendor/htm-preact.js";

const closers = [];
let sheetAddress = history.state?.sheet ? location.href : null;

function addEntry() {
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
  sheetAddress = location.href;
}

addEventListener("popstate", () => {
  const leftEntry = sheetAddress === location.href && !history.state?.sheet;
  sheetAddress = history.state?.sheet ? location.href : null;
  if (!leftEntry) return;
  if (closers.length === 0) {
    history.back(); // the sheet was closed by a tap, so this Back was meant for the screen
    return;
  }
  if (closers.length > 1) addEntry();
  closers.at(-1).current();
});

/** While the calling component is shown, Back calls `close`. */
export function useBack(close) {
  const latest = useRef();
  latest.current = close;
  useLayoutEffect(() => {
    closers.push(latest);
    addEntry();
    return () => closers.splice(closers.indexOf(latest), 1);
  }, []);
}
