// The map being edited. Every change is shown at once and saved behind it, one request at a time.
import { Refused, get, post, trying } from "/static/api.js";
import { store, toast } from "/static/store.js";
import { useEffect, useMemo, useState } from "/static/vendor/htm-preact.js";
import { outline } from "./edits.js";
import { query } from "./files.js";

const RETRY = 3000;

class Draft {
  stored = null; // the table's answer: board, version, problems and photo
  cells = [];
  past = [];
  unsaved = false;
  failure = "";
  searching = false;
  found = 0; // how many cells were found in the photo
  #sending = false;
  #unanswered = new Set();

  constructor(name, redraw) {
    Object.assign(this, { name, redraw });
  }

  #fetch() {
    return get(`/page/boards/map?${query(this.name)}`);
  }

  #begin(stored) {
    Object.assign(this, { stored, cells: stored.board.cells ?? [], past: [], unsaved: false, failure: "" });
    this.redraw();
  }

  load = trying(async () => {
    const stored = await this.#fetch();
    this.searching = Boolean(stored.photo) && stored.board.cells.length === 0;
    this.#begin(stored);
    if (this.searching) await this.#findCells();
  });

  /** Begins the map with the cells that the photo shows, unless someone has begun it by hand meanwhile. */
  async #findCells() {
    try {
      const { cells } = await get(`/page/boards/cells?${query(this.name)}`);
      if (cells.length > 0 && this.cells.length === 0) {
        this.found = cells.length;
        this.change(cells);
      }
    } finally {
      this.searching = false;
      this.redraw();
    }
  }

  change(cells, past = [...this.past, this.cells]) {
    Object.assign(this, { cells, past, unsaved: true });
    this.redraw();
    this.save();
  }

  undo = () => this.change(this.past.at(-1), this.past.slice(0, -1));

  /** A save that arrived but was never answered looks like another phone's, so it is recognised by its cells. */
  async #send() {
    const { name, cells } = this;
    try {
      this.stored = await post("/page/boards/save", { name, cells, version: this.stored.version });
      Object.assign(this, { unsaved: cells !== this.cells, failure: "" });
    } catch (refused) {
      if (refused.code === "offline") this.#unanswered.add(outline(cells));
      if (refused.code !== "board_changed") throw refused;
      const stored = await this.#fetch();
      if (this.#unanswered.has(outline(stored.board.cells))) this.stored = stored;
      else toast(refused.message), this.#begin(stored);
    }
  }

  save = async () => {
    if (this.#sending) return;
    this.#sending = true;
    try {
      while (this.unsaved) await this.#send();
    } catch (refused) {
      if (!(refused instanceof Refused)) throw refused;
      this.failure = refused.message;
      if (refused.code === "offline") setTimeout(this.save, RETRY);
    } finally {
      this.#sending = false;
      this.redraw();
    }
  };
}

export function useDraft(name) {
  const [, setCount] = useState(0);
  const draft = useMemo(() => new Draft(name, () => setCount((count) => count + 1)), [name]);
  useEffect(() => {
    if (!draft.stored) draft.load();
  }, [draft, store.about.joined]);
  useEffect(() => {
    const warn = (event) => draft.unsaved && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [draft]);
  return draft;
}
