export { Help } from "./chimera/help.js";
export { Big, Play } from "./chimera/play.js";
export { Score } from "./chimera/score.js";
