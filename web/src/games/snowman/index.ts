import type { GameArt } from "../../board/game";
import { counted } from "../../ui/words";
import type { SnowmanBoard, SnowmanCue } from "../../wire";
import { Board } from "./Board";
import { Cover } from "./Cover";
import { colourOf } from "./suits";

export const art: GameArt<SnowmanBoard, SnowmanCue> = {
  Board,
  Cover,
  seatColour: (board, seat) => colourOf(board.players[seat]?.suit),
  standing(board, seat) {
    const height = board.players[seat]?.height;
    return height ? `${counted(height, "pyramid")} standing` : "melted away";
  },
};
