export { Help } from "./comet-race/help.js";
export { Big, Play } from "./comet-race/play.js";
export { Score } from "./comet-race/score.js";
