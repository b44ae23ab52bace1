// A step that is shown as a film must not be given away by the words and scores that follow it.

import { useEffect, useRef, useState } from "preact/hooks";
import { prefersStillness } from "../app/preferences";
import type { Connection } from "../net/useConnection";
import type { GameArt } from "./game";

/** A page that has fallen further behind than this skips the oldest. */
const MOST_WAITING = 4;

export const isFilm = (art: GameArt<unknown, unknown>, cue: unknown, tempo: number) =>
  cue !== null && !prefersStillness() && art.isFilm?.(cue, tempo) === true;

/** The table as it was before the oldest film that the board has yet to show. */
export function useFilmQueue<Shown>(
  art: GameArt<unknown, unknown>,
  latest: Shown,
  { log, liveFrom }: Pick<Connection, "log" | "liveFrom">,
  tempo: number,
) {
  const [shown, setShown] = useState(-1);
  const isHidden = useIsHidden();
  const past = useRef<{ update: Shown; steps: number }[]>([]);
  if (past.current.at(-1)?.update !== latest) {
    past.current.push({ update: latest, steps: log.length });
  }

  const unseen = log.slice(Math.max(liveFrom, shown + 1, past.current[0]?.steps ?? 0));
  const films = isHidden ? [] : unseen.filter(({ cue }) => isFilm(art, cue, tempo));
  const next = films.slice(-MOST_WAITING)[0];
  const before = past.current.findLastIndex(({ steps }) => !next || steps <= next.step);
  past.current = past.current.slice(Math.max(before, 0));

  return {
    update: past.current[0]?.update ?? latest,
    log: next ? log.slice(0, next.step) : log,
    film: next ? { cue: next.cue, step: next.step, onEnd: () => setShown(next.step) } : null,
  };
}

/** A hidden tab draws no frames, so a film in it would never end. */
function useIsHidden(): boolean {
  const [isHidden, setHidden] = useState(document.hidden);
  useEffect(() => {
    const note = () => setHidden(document.hidden);
    addEventListener("visibilitychange", note);
    return () => removeEventListener("visibilitychange", note);
  }, []);
  return isHidden;
}

/** For a board whose film needs no more than to last so long. */
export function useFilmTimer(film: { step: number; onEnd(): void } | null, seconds: number): void {
  useEffect(() => {
    if (!film) return;
    const timer = setTimeout(film.onEnd, 1000 * seconds);
    return () => clearTimeout(timer);
  }, [film?.step]);
}
