import { useState } from "preact/hooks";
import { recall } from "../app/storage";
import type { Seat } from "../board/game";
import { playOn } from "../net/api";
import { Dialog } from "../ui/Dialog";
import type { OwnSeats, PlayedGame } from "../wire";

interface Props {
  played: PlayedGame;
  steps: number;
  seats: Seat[];
  ownSeats: OwnSeats;
  mover: number;
  onClose(): void;
}

/** Asks which side to take, from this position, against hard bots. */
export function PlayOn({ played, steps, seats, ownSeats, mover, onClose }: Props) {
  const { seats: own, players } = ownSeats;
  const [problem, setProblem] = useState("");
  const [isSent, setSent] = useState(false);
  const usual = own.length === 1 ? own[0] : mover;

  function take(seat: number) {
    const name = players[own.includes(seat) ? seat : own.length === 1 ? (own[0] ?? 0) : -1];
    setSent(true);
    playOn({
      ...played,
      seat,
      steps: played.steps.slice(0, steps),
      name: name ?? recall("name"),
      is_own_seat: own.includes(seat),
      pace: recall("pace"),
    }).catch((error: Error) => {
      setProblem(error.message);
      setSent(false);
    });
  }

  return (
    <Dialog title="Play on from here" onClose={onClose}>
      <p class="dialog-body">
        Hard bots take any other seats. Secrets that your seat had not seen are drawn again.
      </p>
      <div class="dialog-actions">
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        {seats.map(({ name }, seat) => (
          <button
            key={seat}
            type="button"
            class={seat === usual ? "button primary" : "button"}
            data-first={seat === usual || undefined}
            disabled={isSent}
            onClick={() => take(seat)}
          >
            {own.length === 1 && own[0] === seat ? "Play your own side" : `Play ${name}’s side`}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
