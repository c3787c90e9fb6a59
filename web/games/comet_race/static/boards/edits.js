// Changes to a map's cells. Each gives a new list, and keeps every link at both of its ends.
const LANDMARKS = ["start", "school", "graduation"];

export const changed = (cells, id, changes) => cells.map((cell) => (cell.id === id ? { ...cell, ...changes } : cell));
export const areLinked = (cells, one, other) => cells.some((cell) => cell.id === one && cell.links.includes(other));
export const freeId = (cells) => String(Math.max(0, ...cells.map(({ id }) => (/^\d{1,9}$/.test(id) ? Number(id) : 0))) + 1);

export function linked(cells, one, other, joined = true) {
  return cells.map((cell) => {
    const far = cell.id === one ? other : cell.id === other ? one : null;
    return far === null ? cell : { ...cell, links: [...cell.links.filter((id) => id !== far), ...(joined ? [far] : [])] };
  });
}

/** A new cell that is put on a road, within that share of its length from it, goes between that road's two cells. */
export function inserted(cells, id, reach) {
  const { x, y } = cells.find((cell) => cell.id === id);
  for (const one of cells) {
    for (const other of cells.filter((cell) => one.links.includes(cell.id))) {
      const [across, down] = [other.x - one.x, other.y - one.y];
      const length = Math.hypot(across, down);
      const along = ((x - one.x) * across + (y - one.y) * down) / length;
      const beside = Math.abs((x - one.x) * down - (y - one.y) * across) / length;
      if (along > 0 && along < length && beside < reach * length) {
        return linked(linked(linked(cells, one.id, other.id, false), one.id, id), id, other.id);
      }
    }
  }
  return cells;
}

/** A cell taken out of the middle of a road leaves the road whole. */
export function erased(cells, id) {
  const { links } = cells.find((cell) => cell.id === id);
  const rest = cells.filter((cell) => cell.id !== id).map((cell) => ({ ...cell, links: cell.links.filter((link) => link !== id) }));
  return links.length === 2 && links.every((end) => rest.some((cell) => cell.id === end)) ? linked(rest, ...links) : rest;
}

/** A board has one of each landmark, so naming another moves it. */
export function named(cells, id, kind) {
  const vacated = cells.map((cell) => (LANDMARKS.includes(kind) && cell.kind === kind ? { ...cell, kind: "plain" } : cell));
  return changed(vacated, id, { kind });
}

/** Equal for two maps that mean the same. */
export const outline = (cells) => JSON.stringify(cells.map(({ id, kind, x, y, links }) => [id, kind, Math.round(x), Math.round(y), [...links].sort()]).sort());
