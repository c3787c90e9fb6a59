// Scripts and styles that are fetched only when they are wanted.
import { update } from "./store.js";

const scripts = new Map();
const stylesheets = new Map();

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

export const gameScript = (game) => script(`./games/${game}/index.js`);

/** Applies one game's stylesheet, or none. Two are never in force together, since their class names may clash. */
export function styleAs(game) {
  if (game && !stylesheets.has(game)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/static/games/${game}/style.css`, onerror: reportFailure });
    stylesheets.set(game, document.head.appendChild(link));
  }
  for (const [owner, link] of stylesheets) {
    const media = owner === game ? "all" : "not all";
    if (link.media !== media) link.media = media;
  }
}
