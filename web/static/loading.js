// Scripts that are fetched only when they are wanted.
import { update } from "./store.js";

const scripts = new Map();

/** startup.js listens for this. */
const reportFailure = () => dispatchEvent(new Event("loadfailed"));

/** The module at `path`, or null until it has come and the page is drawn again. */
export function script(path) {
  if (!scripts.has(path)) {
    scripts.set(path, null);
    import(path).then((loaded) => {
      scripts.set(path, loaded);
      update({});
    }, reportFailure);
  }
  return scripts.get(path);
}

export function gameScript(game) {
  const href = `/static/games/${game}/style.css`;
  if (!document.querySelector(`link[href="${href}"]`)) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onerror: reportFailure }));
  }
  return script(`./games/${game}/index.js`);
}
