import type { GameArt } from "../../board/game";
import { counted } from "../../ui/words";
import type { IceCoolBoard, IceCoolCue, IceCoolPlayer } from "../../wire";
import { Board } from "./Board";
import { Cards } from "./Card";
import { Highlights } from "./Highlights";
import { Practice } from "./Practice";
import { pictures } from "./pictures";
import { soundOf } from "./sounds";
import { World } from "./World";

export const art: GameArt<IceCoolBoard, IceCoolCue> = {
  Board,
  World,
  pictures,
  soundOf,
  instrument: "triangle",
  Highlights,
  Practice,
  fluid: true,
  isFilm: ({ kind }) => kind === "shot",
  // While a hand is hidden, its owner's view must not rank it either: a screen may be shared.
  progress: ({ players }, seat) =>
    players[seat]?.[players.every(({ hand }) => hand) ? "points" : "likely_points"] ?? 0,
  breakdown: ({ players }, seat) => <Cards player={players[seat] as IceCoolPlayer} />,
  standing: ({ players }, seat) => counted(players[seat]?.points ?? 0, "point"),
};
