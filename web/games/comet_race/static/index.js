export { Help } from "./help.js";
export { finish } from "./keeper.js";
export { Big, Play } from "./play.js";
export { Score } from "./score.js";
