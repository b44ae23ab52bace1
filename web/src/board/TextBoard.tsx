// The table of a game that has no folder in games/: its text board, and a button for each move.

import "./text-board.css";
import { Played } from "../pieces/controls";
import { knock } from "../sound/voices";
import type { Frame } from "../wire";
import type { BoardProps, GameArt } from "./game";

function Board({ board, advised, played, play }: BoardProps<Frame, unknown>) {
  return (
    <div class="plain slab">
      <pre tabIndex={0}>{board.text}</pre>
      <div class="moves">
        {board.moves.map((move) => (
          <button
            key={move}
            type="button"
            class={move === advised ? "button primary" : "button"}
            aria-description={move === advised ? "advised" : undefined}
            onClick={() => play(move)}
          >
            {move}
            {move === played && <Played />}
          </button>
        ))}
      </div>
    </div>
  );
}

export function PlainCover() {
  return (
    <>
      <rect width="320" height="180" fill="#17406b" />
      <image href="icon.svg" x="115" y="45" width="90" height="90" />
    </>
  );
}

export const PLAIN = {
  Board,
  World: () => null,
  pictures: {},
  soundOf: () => ({ voices: knock(300) }),
  instrument: "triangle",
  progress: () => 0,
  standing: () => "",
  breakdown: () => null,
  fluid: true,
} as GameArt<unknown, unknown>;
