import type { IceCoolCard } from "../../wire";
import { Glyph } from "./controls/IconButton";
import type { GlyphName } from "./shapes";

const TASKS: Record<string, { glyph: GlyphName; name: string; words: string }> = {
  jump: { glyph: "jump", name: "Jump", words: "jump a wall into the next room" },
  doors: { glyph: "doors", name: "Doors", words: "pass two doors in one flick" },
  bounce: { glyph: "bounce", name: "Bounce", words: "bounce off a wall, then pass a door" },
};

export const taskOf = (task: string) => TASKS[task] ?? { glyph: "cards", name: task, words: task };

export function Card({ card: { value, task } }: { card: IceCoolCard }) {
  return (
    <span
      class={`ice-card worth-${value}`}
      role="img"
      aria-label={task ? `A ${value}: ${taskOf(task).words}` : `A ${value}`}
    >
      {value}
      <Glyph name={task ? taskOf(task).glyph : "fish"} />
    </span>
  );
}
