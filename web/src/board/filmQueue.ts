// A step that is shown as a film must not be given away by the words and scores that follow it.

import { useRef, useState } from "preact/hooks";
import type { Connection } from "../net/useConnection";
import type { GameArt } from "./game";

/** A page that has fallen further behind than this, as a hidden one does, skips the oldest. */
const MOST_WAITING = 6;

/** The table as it was before the oldest film that the board has yet to show. */
export function useFilmQueue<Shown>(
  art: GameArt<unknown, unknown>,
  latest: Shown,
  { log, liveFrom }: Pick<Connection, "log" | "liveFrom">,
  tempo: number,
) {
  const [shown, setShown] = useState(-1);
  const past = useRef<{ update: Shown; steps: number }[]>([]);
  if (past.current.at(-1)?.update !== latest) {
    past.current.push({ update: latest, steps: log.length });
  }

  const unseen = log.slice(Math.max(liveFrom, shown + 1, past.current[0]?.steps ?? 0));
  const films = unseen.filter(({ cue }) => tempo > 0 && cue && art.isFilm?.(cue));
  const next = films.slice(-MOST_WAITING)[0];
  const before = past.current.findLastIndex(({ steps }) => !next || steps <= next.step);
  past.current = past.current.slice(Math.max(before, 0));

  return {
    update: past.current[0]?.update ?? latest,
    log: next ? log.slice(0, next.step) : log,
    film: next ? { cue: next.cue, step: next.step, onEnd: () => setShown(next.step) } : null,
  };
}
