import "./world.css";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { artFor, folderOf } from "./art";

interface Props {
  game: string;
  class: string;
  tempo: number;
  children: ComponentChildren;
}

/** A page that is set in a game's world: its scenery, and the colours of its `.world-` class. */
export function World({ game, class: look, tempo, children }: Props) {
  const { World: Scenery } = artFor(game);
  return (
    <main class={`${look} world world-${folderOf(game)}`} style={{ "--tempo": tempo }}>
      <svg
        class="scenery"
        viewBox="0 0 1600 1000"
        preserveAspectRatio="xMidYMid slice"
        aria-hidden="true"
      >
        {useMemo(
          () => (
            <Scenery />
          ),
          [Scenery],
        )}
      </svg>
      {children}
    </main>
  );
}

/** Scattered from 0 to 1, and the same on every visit. */
export const scatter = (seed: number) => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;

/** A wash from the top of the scenery to its foot, through these custom properties. */
export function Sky({ colours }: { colours: string[] }) {
  return (
    <>
      <linearGradient id="sky" x2="0" y2="1">
        {colours.map((name, n) => (
          <stop
            key={name}
            offset={n / (colours.length - 1)}
            style={{ stopColor: `var(${name})` }}
          />
        ))}
      </linearGradient>
      <rect width="1600" height="1000" fill="url(#sky)" />
    </>
  );
}

/** Stars or snowflakes, down to a height. */
export function Specks({ count, bottom, size }: { count: number; bottom: number; size: number }) {
  return (
    <g fill="white">
      {Array.from({ length: count }, (_, n) => (
        <circle
          key={n}
          cx={1600 * scatter(n + 1)}
          cy={bottom * scatter(n + 500)}
          r={size * (0.35 + scatter(n + 900) ** 3)}
          opacity={0.45 + 0.55 * scatter(n + 77)}
        />
      ))}
    </g>
  );
}
