import { useEffect, useState } from "preact/hooks";
import { artFor } from "../../board/art";
import { prepareReview } from "../../net/api";
import { playSound } from "../../sound/synth";
import { ending } from "../../sound/tableSounds";
import type { Update } from "../../wire";
import { moodOf } from "./mood";

const LAST_MOVE_MS = 1200;

/** Once the last move has been seen, the result opens. Only a live one is celebrated. */
export function useEnding(update: Update, isLive: boolean, tempo: number) {
  const { view, next_table } = update;
  const over = view.to_move === null;
  const [isOpen, setOpen] = useState(false);
  const [isCelebrated, setCelebrated] = useState(false);

  useEffect(() => {
    if (!over) return;
    void prepareReview(view.game);
    const timer = setTimeout(
      () => {
        setOpen(true);
        setCelebrated(isLive && moodOf(update) === "won");
        if (isLive) playSound(ending(moodOf(update), artFor(view.game).instrument));
      },
      isLive ? LAST_MOVE_MS * tempo : 0,
    );
    return () => clearTimeout(timer);
  }, [over]);

  useEffect(() => {
    if (over && next_table) setOpen(true);
  }, [next_table]);

  return { isOpen: over && isOpen, isCelebrated, setOpen };
}
