import "./pieces.css";
import type { ComponentChildren, ComponentType } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { pure } from "../ui/pure";

/** The turn of the cube, in degrees about x and y, that shows each face. */
const TURNS = [
  [0, 0],
  [0, -90],
  [0, 180],
  [0, 90],
  [-90, 0],
  [90, 0],
] as const;

interface Props {
  /** Draws each of the six, for an SVG from -20 to 20. */
  Face: ComponentType<{ face: number }>;
  face: number;
  size: number;
  label: string;
  /** Each new value makes it tumble. */
  rollKey: number | null;
  seconds: number;
  /** Where it is thrown from, in its own widths east and south. Without that it only hops. */
  from?: [number, number];
}

export function Die({ Face, face, size, label, rollKey, seconds, from = [0, 0] }: Props) {
  const cube = useRef<HTMLSpanElement>(null);
  const [x, y] = TURNS[face] ?? TURNS[0];

  useLayoutEffect(() => {
    const [body, die] = [cube.current, cube.current?.parentElement];
    if (rollKey === null || !body || !die) return;
    const spin = () =>
      (Math.random() < 0.5 ? -1 : 1) * (200 + (300 + 200 * Math.random()) * seconds);
    const start = { transform: `rotateX(${x + spin()}deg) rotateY(${y + spin()}deg)`, offset: 0 };
    const duration = 1000 * seconds;
    const slowing = { duration, easing: "cubic-bezier(.2, .6, .45, 1)" };
    const heights = [0, 0.45, 0, 0.2, 0, 0.06, 0];
    body.animate([start], slowing);
    body.animate(
      heights.map((height, n) => ({
        translate: `0 ${-height * size}px`,
        easing: n % 2 ? "ease-in" : "ease-out",
      })),
      { duration },
    );
    die.animate({ translate: [`${from[0] * size}px ${from[1] * size}px`, "0 0"] }, slowing);
    die.animate(
      { opacity: [0, 0, 1], offset: [0, 0.85, 1] },
      { duration, pseudoElement: "::before" },
    );
  }, [rollKey]);

  return (
    <span class="die" role="img" aria-label={label} style={{ "--size": `${size}px` }}>
      {rollKey === null ? (
        // A cube costs the browser a layer for each face, so a die at rest has only its top.
        <svg class="face" viewBox="-20 -20 40 40" aria-hidden="true">
          <Top {...{ Face, face }} />
        </svg>
      ) : (
        <span class="cube" ref={cube} style={{ transform: `rotateX(${x}deg) rotateY(${y}deg)` }}>
          <Faces {...{ Face, size }} />
        </span>
      )}
    </span>
  );
}

const Top = pure(({ Face, face }: Pick<Props, "Face" | "face">) => <Face face={face} />);

const Faces = pure(function Faces({ Face, size }: Pick<Props, "Face" | "size">) {
  return (
    <>
      {TURNS.map(([x, y], face) => (
        <svg
          key={face}
          class="face"
          viewBox="-20 -20 40 40"
          aria-hidden="true"
          style={{ transform: `rotateY(${-y}deg) rotateX(${-x}deg) translateZ(${size / 2}px)` }}
        >
          <Face face={face} />
        </svg>
      ))}
    </>
  );
});

/** A die seen flat, for pictures. */
export function FlatDie(props: { transform: string; fill?: string; children: ComponentChildren }) {
  return (
    <g transform={props.transform}>
      <rect x="-20" y="-16" width="40" height="40" rx="7" fill="#0d244066" />
      <rect x="-20" y="-20" width="40" height="40" rx="7" fill={props.fill ?? "white"} />
      {props.children}
    </g>
  );
}
