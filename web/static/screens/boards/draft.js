// The map being edited. Every change is shown at once and saved behind it, one request at a time.
import { Refused, get, post, trying } from "../../api.js";
import { toast } from "../../store.js";
import { useEffect, useMemo, useState } from "../../vendor/htm-preact.js";
import { query } from "./files.js";

const RETRY = 3000;

class Draft {
  stored = null; // the table's answer: board, version, problems and photo
  cells = [];
  past = [];
  unsaved = false;
  failure = "";
  #sending = false;

  constructor(name, redraw) {
    Object.assign(this, { name, redraw });
  }

  load = trying(async () => {
    const stored = await get(`/page/boards/map?${query(this.name)}`);
    Object.assign(this, { stored, cells: stored.board.cells ?? [], past: [], unsaved: false, failure: "" });
    this.redraw();
  });

  change(cells, past = [...this.past, this.cells]) {
    Object.assign(this, { cells, past, unsaved: true });
    this.redraw();
    this.save();
  }

  undo = () => this.change(this.past.at(-1), this.past.slice(0, -1));

  save = async () => {
    if (this.#sending) return;
    this.#sending = true;
    try {
      while (this.unsaved) {
        const { name, cells } = this;
        this.stored = await post("/page/boards/save", { name, cells, version: this.stored.version });
        Object.assign(this, { unsaved: cells !== this.cells, failure: "" });
      }
    } catch (refused) {
      if (!(refused instanceof Refused)) throw refused;
      this.failure = refused.message;
      if (refused.code === "offline") setTimeout(this.save, RETRY);
      if (refused.code === "board_changed") toast(refused.message), await this.load();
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
    const warn = (event) => draft.unsaved && event.preventDefault();
    draft.load();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [draft]);
  return draft;
}
