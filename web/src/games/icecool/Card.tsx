import type { IceCoolCard, IceCoolPlayer } from "../../wire";
import { Glyph } from "./controls/IconButton";
import type { GlyphName } from "./shapes";

const TASKS: Record<string, { glyph: GlyphName; name: string; words: string }> = {
  jump: { glyph: "jump", name: "Jump", words: "jump a wall into the next room" },
  doors: { glyph: "doors", name: "Doors", words: "pass two doors in one flick" },
  bounce: { glyph: "bounce", name: "Bounce", words: "bounce off a wall, then pass a door" },
};

export const taskOf = (task: string) => TASKS[task] ?? { glyph: "cards", name: task, words: task };

export function Card({ card: { value, task }, isUsed }: { card: IceCoolCard; isUsed?: boolean }) {
  return (
    <span
      class={`ice-card worth-${value} ${isUsed ? "used" : ""}`}
      role="img"
      aria-label={
        isUsed ? `A used ${value}` : task ? `A ${value}: ${taskOf(task).words}` : `A ${value}`
      }
    >
      {value}
      <Glyph name={task ? taskOf(task).glyph : "fish"} />
    </span>
  );
}

/** All that this view shows of a player's cards. The used ones still score. */
export function Cards({
  player: { hand, face_up },
}: {
  player: Pick<IceCoolPlayer, "hand" | "face_up">;
}) {
  return (
    <span class="ice-cards">
      {hand?.map((card, index) => (
        <Card key={index} card={card} />
      ))}
      {face_up.map((card, index) => (
        <Card key={`used ${index}`} card={card} isUsed />
      ))}
    </span>
  );
}
