import { useState } from "preact/hooks";
import type { Sighting, Update } from "../wire";
import { openTable } from "./api";
import { Bests } from "./Bests";
import { Dialog } from "./Dialog";
import type { GameArt, Seat } from "./game";
import { Sentence } from "./Sentence";
import { RecordLink, tempoOf } from "./Settings";
import { capitalised, listed } from "./words";

interface Props {
  id: string;
  update: Update;
  log: Sighting[];
  seats: Seat[];
  art: GameArt<unknown, unknown>;
  onClose(): void;
}

export function headline({ view, seats, bests }: Update): string {
  const winners = view.winners.map((seat) => seats[seat]?.name ?? "");
  if (seats.length === 1) return bests[0]?.is_this_game ? "A new best!" : "Game over!";
  if (winners.length === seats.length) return "It’s a tie!";
  return winners.length ? `${listed(winners)} won!` : "It’s a draw.";
}

export function EndScreen({ id, update, log, seats, art, onClose }: Props) {
  const { view, setup, pace } = update;
  const [problem, setProblem] = useState("");
  const rematch = () =>
    openTable({ ...setup, pace }).catch((error: Error) => setProblem(capitalised(error.message)));

  return (
    <Dialog title={headline(update)} onClose={onClose}>
      <div class="dialog-body">
        <p>
          <Sentence text={view.ending} seats={seats} />
        </p>
        <ul class="standings">
          {seats.map(({ name, colour }, seat) => (
            <li
              key={seat}
              class={view.winners.includes(seat) ? "winner" : undefined}
              style={{ "--seat": colour }}
            >
              <bdi class="name">{name}</bdi>
              <span>{art.standing(view.board, seat)}</span>
            </li>
          ))}
        </ul>
        {art.Highlights && (
          <art.Highlights {...{ log, seats }} board={view.board} tempo={tempoOf(pace)} />
        )}
        <Bests bests={update.bests} />
        <RecordLink id={id} />
      </div>
      <div class="dialog-actions">
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <button type="button" class="button primary" data-first onClick={rematch}>
          {seats.length > 1 ? "Rematch" : "Play again"}
        </button>
        <button type="button" class="button" onClick={onClose}>
          See the board
        </button>
        <a class="button" href="#games">
          Other games
        </a>
      </div>
    </Dialog>
  );
}
