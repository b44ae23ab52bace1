import type { GameArt } from "../../board/game";
import { counted } from "../../ui/words";
import type { IceCoolBoard, IceCoolCue } from "../../wire";
import { Board } from "./Board";
import { Cover } from "./Cover";
import { Highlights } from "./Highlights";
import { Practice } from "./Practice";

export const art: GameArt<IceCoolBoard, IceCoolCue> = {
  Board,
  Cover,
  Highlights,
  Practice,
  fluid: true,
  isFilm: ({ kind }) => kind === "shot",
  standing: ({ players }, seat) => counted(players[seat]?.points ?? 0, "point"),
};
