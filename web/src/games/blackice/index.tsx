import type { GameArt } from "../../board/game";
import { counted } from "../../ui/words";
import type { BlackIceBoard, BlackIceCue } from "../../wire";
import { Board } from "./Board";
import { Secret } from "./Codes";
import { raceOf } from "./Hacker";
import { pictures } from "./pictures";
import { soundOf } from "./sounds";
import { World } from "./World";

export const art: GameArt<BlackIceBoard, BlackIceCue> = {
  Board,
  World,
  Secret,
  pictures,
  soundOf,
  instrument: "square",
  isFilm: ({ kind }, tempo) => kind === "guess" && tempo > 0,
  progress: (board, seat) => raceOf(board, seat).seen + raceOf(board, seat).capped,
  standing({ keys, locks }, seat) {
    const right = locks.filter(({ code }, place) => code && code === keys[seat]?.[place]);
    return `${counted(right.length, "key")} right`;
  },
  breakdown: ({ keys, locks }, seat) =>
    locks.map(({ code }, place) => {
      const cap = keys[seat]?.[place];
      return (
        <span key={place}>
          {place + 1}: <b>{cap ?? "bare"}</b> {cap === code ? "✓" : "✗"}
        </span>
      );
    }),
};
