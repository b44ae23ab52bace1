// Choosing a bot's level.

import "./ladder.css";
import { useId } from "preact/hooks";
import { Face } from "../ui/Face";
import type { Lobby } from "../wire";

interface Props {
  label: string;
  ladder: Lobby["ladder"];
  level: number;
  onChange(level: number): void;
}

/** From 1, or 0 for a bot that is not on the ladder. */
export const levelOf = (ladder: Lobby["ladder"], name: string | null) =>
  1 + ladder.findIndex(({ bot, alias }) => name !== null && [bot, alias].includes(name));

export function Ladder({ label, ladder, level, onChange }: Props) {
  const id = useId();
  const chosen = ladder[level - 1];
  return (
    <>
      <p class="ladder-choice">
        <b>{chosen?.name}</b>
        <span>
          Level {level} of {ladder.length}
          {chosen?.alias && `, ${chosen.alias}`}
        </span>
      </p>
      <div class="segments ladder" role="radiogroup" aria-label={label}>
        {ladder.map(({ bot, name }, index) => (
          <label key={bot} title={name}>
            <input
              type="radio"
              name={id}
              aria-label={`Level ${index + 1}: ${name}`}
              checked={index + 1 === level}
              onChange={() => onChange(index + 1)}
            />
            <Face level={index + 1} />
            {index + 1}
          </label>
        ))}
      </div>
    </>
  );
}
