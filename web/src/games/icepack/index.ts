import type { GameArt } from "../../board/game";
import { counted } from "../../ui/words";
import type { IcePackBoard, IcePackCue } from "../../wire";
import { Board } from "./Board";
import { Cover } from "./Cover";

export const art: GameArt<IcePackBoard, IcePackCue> = {
  Board,
  Cover,
  standing({ sheets }, seat) {
    const { score = 0, goal = [] } = sheets[seat] ?? {};
    const short = goal.reduce((sum, [made = 0, needed = 0]) => sum + Math.max(needed - made, 0), 0);
    const progress = short ? `${counted(short, "pattern")} short, ` : "goal reached, ";
    return `${goal.length ? progress : ""}${counted(score, "point")}`;
  },
};
