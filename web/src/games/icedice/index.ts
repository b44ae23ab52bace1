import type { GameArt } from "../../board/game";
import { counted } from "../../ui/words";
import type { IceDiceBoard, IceDiceCue } from "../../wire";
import { Board } from "./Board";
import { Cover } from "./Cover";

export const art: GameArt<IceDiceBoard, IceDiceCue> = {
  Board,
  Cover,
  standing: (board, seat) => counted(board.trees[seat] ?? 0, "tree"),
};
