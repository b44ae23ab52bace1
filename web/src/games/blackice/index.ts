import type { GameArt } from "../../board/game";
import { counted } from "../../ui/words";
import type { BlackIceBoard, BlackIceCue } from "../../wire";
import { Board } from "./Board";
import { Secret } from "./Codes";
import { Cover } from "./Cover";

export const art: GameArt<BlackIceBoard, BlackIceCue> = {
  Board,
  Cover,
  Secret,
  standing({ keys, locks }, seat) {
    const right = locks.filter(({ code }, place) => code && code === keys[seat]?.[place]);
    return `${counted(right.length, "key")} right`;
  },
};
