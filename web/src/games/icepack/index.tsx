import type { GameArt } from "../../board/game";
import { counted } from "../../ui/words";
import type { IcePackBoard, IcePackCue, IcePackSheet } from "../../wire";
import { Board } from "./Board";
import { pictures } from "./pictures";
import { soundOf } from "./sounds";
import { World } from "./World";

const shortOf = (goal: number[][]) =>
  goal.reduce((sum, [made = 0, needed = 0]) => sum + Math.max(needed - made, 0), 0);

export const art: GameArt<IcePackBoard, IcePackCue> = {
  Board,
  World,
  pictures,
  soundOf,
  instrument: "sine",
  progress({ sheets }, seat) {
    const { score = 0, goal = [] } = sheets[seat] ?? {};
    return goal.length ? -shortOf(goal) : score;
  },
  standing({ sheets }, seat) {
    const { score = 0, goal = [] } = sheets[seat] ?? {};
    const progress = shortOf(goal)
      ? `${counted(shortOf(goal), "pattern")} short, `
      : "goal reached, ";
    return `${goal.length ? progress : ""}${counted(score, "point")}`;
  },
  breakdown({ sheets, patterns }, seat) {
    const { points } = sheets[seat] as IcePackSheet;
    const parts = [
      ...patterns.map(({ title }, pattern) => [title, points.patterns[pattern]] as const),
      ["Kept changes", points.changes] as const,
      ["Bonuses", points.bonuses] as const,
    ];
    return parts
      .filter(([, worth]) => worth)
      .map(([label, worth]) => (
        <span key={label}>
          {label} <b>{worth}</b>
        </span>
      ));
  },
};
