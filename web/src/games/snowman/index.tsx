import type { GameArt } from "../../board/game";
import { counted } from "../../ui/words";
import type { SnowmanBoard, SnowmanCue } from "../../wire";
import { Board } from "./Board";
import { Figure } from "./Figure";
import { pictures } from "./pictures";
import { soundOf } from "./sounds";
import { colourOf, SuitSign } from "./suits";
import { World } from "./World";

export const art: GameArt<SnowmanBoard, SnowmanCue> = {
  Board,
  World,
  pictures,
  soundOf,
  instrument: "sine",
  seatColour: (board, seat) => colourOf(board.players[seat]?.suit),
  seatMark: (board, seat) => <SuitSign suit={board.players[seat]?.suit ?? ""} />,
  progress: (board, seat) => board.players[seat]?.height ?? 0,
  standing(board, seat) {
    const height = board.players[seat]?.height;
    return height ? `${counted(height, "pyramid")} standing` : "melted away";
  },
  breakdown: ({ snowmen, players }, seat) => (
    <>
      {snowmen
        .filter((snowman) => snowman.seat === seat)
        .map(({ id, height }) => (
          <svg key={id} viewBox="-22 -70 50 74" aria-hidden="true">
            <Figure colour={colourOf(players[seat]?.suit)} height={height} />
          </svg>
        ))}
      <span>{counted(players[seat]?.coins ?? 0, "coin")} left</span>
    </>
  ),
};
