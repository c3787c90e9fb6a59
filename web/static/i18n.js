// The server finds each message by reading the scripts, so it must be one string in double quotes.
import strings from "/page/strings.js";

export function _(message, values = {}) {
  return (strings[message] ?? message).replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

export const listed = (items) => items.join(_(", "));
export const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));

export function dated(stamp) {
  const date = new Date(stamp);
  return isNaN(date) ? "" : date.toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
}
