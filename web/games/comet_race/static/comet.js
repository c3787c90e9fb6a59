// A comet crosses the screen, with a whistle and a bang, on every phone that is showing the game.
import { remembered, store } from "/static/store.js";
import { html, useEffect, useState } from "/static/vendor/htm-preact.js";
import { Icon } from "./pieces.js";

const LASTS = 2200;
const FALL = 0.8;

store.muted = remembered("muted");
let audio;
let seen = store.table?.seq;

// A browser lets a page make sound only after a touch.
addEventListener("click", () => {
  if (window.AudioContext && store.table?.game === "comet-race") (audio ??= new AudioContext()).resume();
});

function fade(source, volume, from, to) {
  const gain = new GainNode(audio, { gain: volume });
  gain.gain.setValueAtTime(volume, from);
  gain.gain.exponentialRampToValueAtTime(0.005, to);
  source.connect(gain).connect(audio.destination);
}

function sound() {
  if (store.muted || audio?.state !== "running") return;
  const now = audio.currentTime;
  const whistle = new OscillatorNode(audio, { type: "triangle" });
  whistle.frequency.setValueAtTime(1900, now);
  whistle.frequency.exponentialRampToValueAtTime(350, now + FALL);
  fade(whistle, 0.3, now + FALL / 2, now + FALL);
  whistle.start();
  whistle.stop(now + FALL);
  const buffer = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
  buffer.getChannelData(0).forEach((silence, at, samples) => (samples[at] = Math.random() * 2 - 1));
  const bang = new AudioBufferSourceNode(audio, { buffer });
  fade(bang.connect(new BiquadFilterNode(audio, { frequency: 900 })), 1, now + FALL, now + FALL + 1);
  bang.start(now + FALL);
}

/** The shops that comets are hitting just now, or null. One that fell before the page was opened is not shown. */
export function useComets(table) {
  const [struck, setStruck] = useState(null);
  useEffect(() => {
    const count = table && table.seq !== seen ? table.view.table.events.filter((code) => code === "comet").length : 0;
    seen = table?.seq;
    if (!count) return;
    sound();
    setStruck(table.view.ruins.slice(-count));
    const timer = setTimeout(() => setStruck(null), LASTS);
    return () => {
      clearTimeout(timer);
      setStruck(null);
    };
  }, [table?.seq]);
  return struck;
}

export const Sky = ({ struck }) => struck && html`<div class="sky" aria-hidden="true"><${Icon} kind="shop_blast" /></div>`;
