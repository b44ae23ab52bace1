// The end of the game: the locks open one at a time, each beside the key that was set for it.

import { useEffect, useState } from "preact/hooks";
import { playSound } from "../../sound/synth";
import type { Props } from "./Board";
import { opening } from "./sounds";

const SECONDS_A_LOCK = 0.85;

/** The code of each lock that stands open. */
export function useOpening({ board, film, over, tempo }: Props): (string | null)[] {
  const [opened, setOpened] = useState(0);
  const codes = film?.cue.codes;

  useEffect(() => {
    if (!film || !codes) return setOpened(0);
    const timer = setTimeout(
      () => {
        if (opened === codes.length) return film.onEnd();
        playSound(opening(opened, codes[opened] === board.keys[board.player]?.[opened]));
        setOpened(opened + 1);
      },
      1000 * SECONDS_A_LOCK * tempo,
    );
    return () => clearTimeout(timer);
  }, [film?.step, opened]);

  return board.locks.map(({ code }, place) =>
    over ? code : place < opened ? (codes?.[place] ?? null) : null,
  );
}
