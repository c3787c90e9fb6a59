// Speaks moves and questions in the phone's own voice.
import { store, update } from "./store.js";

export const canSpeak = "speechSynthesis" in window;

let spoken = { seq: null, asked: [] };

export function say(sentence) {
  const utterance = new SpeechSynthesisUtterance(sentence);
  utterance.lang = { "zh-Hant": "zh-TW", vi: "vi-VN" }[document.documentElement.lang] ?? "en";
  speechSynthesis.speak(utterance);
}

/** Says what is new about the table, if this phone is to speak. */
export function announce(table) {
  const { news } = table.view.table;
  const asked = table.questions;
  const sentences = table.seq === spoken.seq ? [] : [...news, table.players[table.turn]?.name];
  sentences.push(...asked.filter(({ id }) => !spoken.asked.includes(id)).map(({ text }) => text));
  spoken = { seq: table.seq, asked: asked.map(({ id }) => id) };
  if (canSpeak && store.speak && store.voiceReady) sentences.filter(Boolean).forEach(say);
}

/** A phone lets a page talk only once it has done so during a tap, and forgets that with every reload. */
export function wakeVoice() {
  if (!canSpeak || !store.speak || store.voiceReady) return;
  say(" ");
  update({ voiceReady: true });
}
