// After a game against the ladder: the bot to play next.

import { useEffect } from "preact/hooks";
import { recall, remember } from "../../app/storage";
import { Face } from "../../ui/Face";
import type { Lobby, Update } from "../../wire";

interface Props {
  lobby: Lobby;
  update: Update;
  hasWon: boolean;
  onPlay(level: number): void;
}

export function NextLevel({ lobby, update, hasWon, onPlay }: Props) {
  const { suggested_level: level, seats, view } = update;
  const played = Math.max(...seats.map((seat) => seat.level ?? 0));

  // One loss is too little to send a player down the ladder unasked.
  useEffect(() => {
    if (level) remember("levels", { ...recall("levels"), [view.game]: hasWon ? level : played });
  }, [level]);

  if (!level) return null;
  if (seats.every((seat) => !seat.level || seat.level === level))
    return hasWon ? <p class="next-level">You have beaten the top of the ladder.</p> : null;
  return (
    <button
      type="button"
      class={hasWon ? "button primary next-level" : "button next-level"}
      onClick={() => onPlay(level)}
    >
      <Face level={level} />
      {hasWon ? "Next up:" : "Try an easier one:"} {lobby.ladder[level - 1]?.name}, level {level}
    </button>
  );
}
