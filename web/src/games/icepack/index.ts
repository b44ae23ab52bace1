import type { GameArt } from "../../shell/game";
import { counted } from "../../shell/words";
import type { IcePackBoard, IcePackCue } from "../../wire";
import { Board } from "./Board";
import { Cover } from "./Cover";

export const art: GameArt<IcePackBoard, IcePackCue> = {
  Board,
  Cover,
  standing: (board, seat) => counted(board.sheets[seat]?.score ?? 0, "point"),
};
